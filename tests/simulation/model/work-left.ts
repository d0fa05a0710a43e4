import type { World } from "../world";
import { boughtFromSuppliers } from "./bundles";
import { guestAccount } from "./guests";
import { wasPaid } from "./paystack";

export const offerMs = 3 * 24 * 3_600_000;

/** What should be gone once faults have stopped and the admins have done as they were asked. */
export function workLeft(world: World): object[] {
  const { sqlite, sandbox, clock } = world;
  const arrived = new Set(
    boughtFromSuppliers(world).flatMap(({ reference, isTraceable }) => (isTraceable ? reference : [])),
  );
  // A call that left no trace is asked about for a month, even once its order has ended.
  const jobs = sqlite
    .rows("select kind, subject, status, problem from jobs")
    .filter(({ kind, subject, problem }) => kind !== "follow_attempt" || problem || arrived.has(subject));
  const paid = sqlite.rows("select reference from payments where status = 'open'").filter(({ reference }) => {
    const charge = sandbox.paystack.transactions.get(reference);
    return charge && wasPaid(charge);
  });
  return [
    ...paid,
    ...sqlite.rows(
      "select reference, status, holder_kind from orders where status in ('pending', 'processing')",
    ),
    ...jobs,
    ...sqlite.rows("select reference from batches where closed_at is null"),
    ...sqlite.rows("select reference from top_ups where status = 'pending'"),
    ...sqlite.rows("select transaction_id from momo_messages where is_due"),
    ...sqlite.rows(
      "select reference, status from payments where status = 'mismatch' and user_id = ?",
      guestAccount,
    ),
    ...sqlite.rows(
      "select reference, state, problem from guest_refunds where closed_at is null and (state != 'offered' or changed_at <= ?)",
      clock.now - offerMs,
    ),
    ...sqlite.rows(
      "select reference, status, problem from payouts where status in ('pending', 'sending', 'awaiting_code') or next_check_at <= ?",
      clock.now,
    ),
    ...sqlite.rows(
      `select order_reference, state from commissions where state = 'held'
        and not exists (select 1 from concerns where subject in (order_reference, payment_reference))`,
    ),
  ];
}
