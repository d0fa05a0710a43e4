import { supplierNames, type World } from "../world";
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
    const isBoth = order.is_refunded && bundles.some(({ isTraceable }) => isTraceable);
    must(!isBoth || isTold, "Never both bundle and refund without an incident", evidence);
    const knowable = bundles.filter(({ isTraceable }) => isTraceable !== false);
    must(knowable.length <= 1 || isTold, "Never two bundles without an incident", evidence);
    const isServed = order.is_refunded || bundles.length > 0 || diary.takenBack.has(receiver);
    must(isServed, "Every buyer gets the bundle or the money", evidence);
  }
}

/** An order that shows a charge shows what that supplier really took for it. */
export function checkCharges(world: World): void {
  const bundlesFor = grouped(boughtFromSuppliers(world), "receiver");
  const charged =
    "select receiver, supplier, cost_pesewas from orders where expected_cost_pesewas is not null";
  for (const order of world.sqlite.rows(charged)) {
    const bundles = bundlesFor(order.receiver);
    const isTrue = bundles.some(
      ({ supplier, costPesewas }) => supplier === order.supplier && costPesewas === order.cost_pesewas,
    );
    must(isTrue, "An order's charge is its supplier's", { order, bundles });
    world.count("seen: a charge checked");
  }
}

/** Under each attempt's own reference, without the shop's prefix that some suppliers are sent. */
export function boughtFromSuppliers({ sandbox, sqlite }: World) {
  const known = new Set(
    sqlite.rows("select supplier_reference from attempts").map((row) => row.supplier_reference),
  );
  return supplierNames.flatMap((supplier) =>
    sandbox[supplier].bought.map(({ reference, recordedAs, receiver, status, costPesewas }) => ({
      reference: reference.split("-").slice(-2).join("-"),
      supplier,
      receiver,
      status,
      costPesewas,
      // DataMart keeps no record of some, and files others under a reference that only its reply gives.
      isTraceable:
        supplier !== "datamart" || recordedAs === reference || (recordedAs !== null && known.has(recordedAs)),
    })),
  );
}
