import type { World } from "../world";
import { grouped, must } from "./violation";

/**
 * Holds each order against the suppliers' own books. The shop may learn of a bundle late, so what
 * it owes an admin is asked only once the run `hasDrained`.
 */
export function checkBundles(world: World, hasDrained: boolean): void {
  const { sqlite, diary } = world;
  const bought = boughtFromSuppliers(world).filter(({ status }) => status !== "failed");
  const byHand = diary.sentByHand.map((receiver) => ({ receiver, reference: "by hand" }));
  const bundlesFor = grouped([...bought, ...byHand], "receiver");
  const incidentsOf = grouped(sqlite.rows("select subject, cause from concerns"), "subject");
  const orders = sqlite.rows("select reference, receiver, status, is_refunded from orders");
  const ordersFor = grouped(orders, "receiver");
  for (const bundle of bought) must(ordersFor(bundle.receiver)[0], "Every bundle has an order", bundle);

  for (const order of orders) {
    const { receiver } = order;
    const bundles = bundlesFor(receiver);
    const evidence = { order, bundles };
    // An admin's word can be overtaken by a call that is on its way, and the shop must take that word.
    const unexcused = bundles.filter(({ reference }) => !diary.foundMissing.has(reference));
    must(unexcused.length <= 1, "No bundle is bought twice", evidence);
    const isForced = diary.forced.has(receiver);
    const isUnforcedLoss = order.is_refunded && unexcused.length > 0 && !isForced;
    must(!isUnforcedLoss, "Only force refunds a bundle that was bought", evidence);
    if (!hasDrained) continue;

    const isTold = incidentsOf(order.reference).length > 0;
    const fromSuppliers = bundles.filter(({ reference }) => reference !== "by hand");
    const isBoth = order.is_refunded && fromSuppliers.length > 0;
    must(!isBoth || isTold, "Never both bundle and refund without an incident", evidence);
    must(bundles.length <= 1 || isTold, "Never two bundles without an incident", evidence);
    const isServed = order.is_refunded || bundles.length > 0 || diary.takenBack.has(receiver);
    must(isServed, "Every buyer gets the bundle or the money", evidence);
  }
}

/** What should be gone once faults have stopped and the admins have done as they were asked. */
export function workLeft(world: World): object[] {
  const { sqlite, sandbox } = world;
  const arrived = new Set(boughtFromSuppliers(world).map(({ reference }) => reference));
  // A call that never arrived is asked about for a month, even once its order has ended.
  const jobs = sqlite
    .rows("select kind, subject, status, problem from jobs")
    .filter(({ kind, subject, problem }) => kind !== "follow_attempt" || problem || arrived.has(subject));
  const paid = sqlite
    .rows("select reference from payments where status = 'open'")
    .filter(({ reference }) => sandbox.paystack.transactions.get(reference).status === "success");
  return [
    ...paid,
    ...sqlite.rows(
      "select reference, status, holder_kind from orders where status in ('pending', 'processing')",
    ),
    ...jobs,
    ...sqlite.rows("select reference from batches where closed_at is null"),
    ...sqlite.rows("select reference from top_ups where status = 'pending'"),
    ...sqlite.rows("select transaction_id from momo_messages where is_due"),
  ];
}

/** Under each attempt's own reference, without the shop's prefix that DataMart is sent. */
export function boughtFromSuppliers({ sandbox }: World) {
  return [...sandbox.datamart.bought, ...sandbox.hubnet.bought].map(({ reference, receiver, status }) => ({
    reference: reference.split("-").slice(-2).join("-"),
    receiver,
    status,
  }));
}
