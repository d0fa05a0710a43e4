import { completeBatch, remedyFailures, takeBatch } from "#domain/fulfilment/batches";
import { listUnknowns, lookUpUnknowns, recordFindings } from "#domain/fulfilment/delivery";
import { applyRemedy } from "#domain/office/inbox";
import { moveOrder, moveOrders, refundOrder } from "#domain/selling/orders";
import { groupBy } from "#values/group-by";
import { boughtFromSuppliers } from "../model/bundles";
import { supplierNames, type World } from "../world";
import { promiseRefund } from "./buying";
import { decidePayout, enterCode } from "./earnings";
import { bookReversal, settleRefund } from "./guest-refunds";
import { decide } from "./paying";

const latestOpen = "select * from orders where status in ('pending', 'processing') order by id desc limit 12";

/** Rejects recent orders whoever holds them, which the shop must refuse unless it is forced. */
export async function reject(world: World): Promise<void> {
  const { chance } = world;
  const admin = chance.pick(world.admins);
  const chosen = world.sqlite.rows(latestOpen).filter(() => chance.oneIn(5));
  if (chosen.length === 0) return;
  const references = chosen.map(({ reference }) => reference);
  if (chance.oneIn(2)) {
    world.diary.forced.add(chosen[0].receiver);
    const forced = await world.request("forced rejection", (shop, idempotencyKey) =>
      moveOrder(shop, admin, references[0], { status: "rejected", force: true, idempotencyKey }),
    );
    if (forced.ok) promiseRefund(world, references[0]);
    return;
  }
  const rejected = await world.request("rejection", (shop, idempotencyKey) =>
    moveOrders(shop, admin, references, { status: "rejected", idempotencyKey }),
  );
  for (const { reference } of rejected.value?.moved ?? []) promiseRefund(world, reference);
}

export async function workBatch(
  world: World,
  network = world.chance.pick(["Telecel", "Telecel", "MTN", "AirtelTigo"]),
) {
  const admin = world.chance.pick(world.admins);
  const withQueued = world.hasFaults && world.chance.oneIn(3);
  const taken = await world.request("batch taken", (shop, idempotencyKey) =>
    takeBatch(shop, admin, { network, withQueued, idempotencyKey }),
  );
  if (taken.ok) await sendBatch(world, taken.value.reference);
}

/** Sends the list by hand. Some numbers fail, and are refunded or sent again in a batch of their own. */
async function sendBatch(world: World, batch: string): Promise<void> {
  const { chance, diary } = world;
  const admin = chance.pick(world.admins);
  const list = world.sqlite.rows(
    "select reference, receiver from batch_orders join orders on reference = order_reference where batch_reference = ?",
    batch,
  );
  const failed = list.filter(() => chance.oneIn(6));
  diary.sentByHand.push(...list.filter((one) => !failed.includes(one)).map(({ receiver }) => receiver));
  await world.clock.sleep(chance.below(10_000));
  const complete = () =>
    world.request("batch completed", (shop, key) => completeBatch(shop, admin, batch, key));
  const isCompletedFirst = chance.oneIn(3);
  if (isCompletedFirst) await complete();
  if (failed.length > 0) {
    const [remedy, references] = [
      chance.pick(["refund", "redeliver"]),
      failed.map(({ reference }) => reference),
    ];
    const remedied = await world.request(`batch ${remedy}`, (shop, idempotencyKey) =>
      remedyFailures(shop, admin, batch, { remedy, references, idempotencyKey }),
    );
    if (remedied.value?.redeliveredIn) await sendBatch(world, remedied.value.redeliveredIn);
  }
  if (!isCompletedFirst) await complete();
}

/** An admin goes through some of what needs attention. They tell the truth, and dismiss nothing. */
export async function attend(world: World, oneIn = 3): Promise<void> {
  const some = (query: string) => world.sqlite.rows(query).filter(() => world.chance.oneIn(oneIn));
  await Promise.all([
    ...some("select cause, subject from concerns").map((incident) => treat(world, incident)),
    ...some("select 'job_dead' as cause, '' || id as subject from jobs where status = 'dead'").map((job) =>
      treat(world, job),
    ),
    ...some("select reference from top_ups where status = 'pending'").map(({ reference }) =>
      decide(world, reference),
    ),
    ...some("select reference, phone from payouts where status = 'pending'").map((payout) =>
      decidePayout(world, payout),
    ),
    ...some("select reference, phone from payouts where status = 'awaiting_code'").map((payout) =>
      enterCode(world, payout),
    ),
  ]);
}

async function treat(world: World, { cause: kind, subject }): Promise<void> {
  const { chance, diary } = world;
  const admin = chance.pick(world.admins);
  const apply = (remedy: string, more = {}) =>
    world.request(`remedy: ${remedy}`, (shop, idempotencyKey) =>
      applyRemedy(shop, admin, { kind, remedy, subjects: [subject], idempotencyKey, ...more }),
    );
  const [order] = world.sqlite.rows("select * from orders where reference = ?", subject);
  const bought = order ? boughtFromSuppliers(world) : [];
  const [guestPayment] = world.sqlite.rows(
    "select reference from payments where user_id = 'guest' and ? in (reference, order_reference)",
    subject,
  );

  if (guestPayment && kind === "payment_refunded") await bookReversal(world, subject);
  else if (guestPayment && (kind === "guest_refund" || kind === "payment_mismatch"))
    await settleRefund(world, guestPayment.reference, admin);
  else if (kind === "job_dead") await apply("run_again");
  else if (kind === "supplier_out_of_funds") await apply("resume");
  // Once faults have stopped, a supplier must come back with no admin.
  else if (kind === "supplier_down" && world.hasFaults) await apply("try_now");
  else if (kind === "supplier_refused" || kind === "no_supplier") {
    const supplier = chance.pick([undefined, ...supplierNames]);
    await apply(chance.pick(["retry", "retry", "reject"]), { supplier });
  } else if (kind === "supplier_unknowns") await settleUnknowns(world, subject);
  else if (kind === "failed_after_delivery") {
    const hasBundle = bought.some(
      ({ receiver, status }) => receiver === order.receiver && status !== "failed",
    );
    if (hasBundle || diary.sentByHand.includes(order.receiver)) return;
    const refunded = await world.request("refund", (shop, idempotencyKey) =>
      refundOrder(shop, admin, subject, { reason: "It never arrived.", idempotencyKey }),
    );
    if (refunded.ok) promiseRefund(world, subject);
  }
}

/** Sends the supplier its list, and records the true answer about each order. */
async function settleUnknowns(world: World, supplier: string): Promise<void> {
  const { chance, diary } = world;
  const admin = chance.pick(world.admins);
  const listed = await world.request("unknowns listed", (shop) =>
    listUnknowns(shop, admin, supplier, { size: 200 }),
  );
  const bought = boughtFromSuppliers(world);
  const notBought = chance.pick(["send_again", "not_bought"]);
  const answers = groupBy(listed.value?.page.rows.map(({ version }) => version) ?? [], (version: string) => {
    const [attempt] = version.split(".");
    const status = bought.find(({ reference }) => reference === attempt)?.status;
    if (status === undefined) diary.foundMissing.add(attempt);
    return { completed: "delivered", pending: "look_up" }[status] ?? notBought;
  });
  for (const [answer, versions] of answers) {
    await world.request(`remedy: ${answer}`, (shop, key) =>
      answer === "look_up"
        ? lookUpUnknowns(shop, admin, supplier)
        : recordFindings(shop, admin, versions, answer, key),
    );
  }
}
