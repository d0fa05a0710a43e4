// A guest's payment that was open in a backup may since have been paid, and its bundle delivered. After the
// restore it can buy nothing, and sending it back by itself could give the guest both.
import { sql } from "drizzle-orm";
import type { Shop, Write } from "#domain/kernel";
import { guestAccountId } from "#values/guests";
import type { PaymentRecord } from "../history";
import { paymentEvents, payments } from "../tables";
import type { GuestRefundRow } from "./guest-refund";

const restoredKey = "restored";

/** What its guest is told. It stays true whatever an admin then finds. */
export const restoredNotice =
  "The shop lost its record of this order, and sends your payment back unless the bundle was delivered.";

/** Commit it before erasing what the open payments were to buy. */
export function markRestoredPaymentsWrite({ now }: Shop): Write {
  return sql`insert into ${paymentEvents} (payment_reference, key, number, detail, created_at)
    select reference, ${restoredKey},
      (select count(*) + 1 from ${paymentEvents} where payment_reference = reference),
      'It was open in a backup that was restored, so it can no longer buy its bundle.', ${now()}
    from ${payments} where status = 'open' and line is not null and +user_id = ${guestAccountId}`;
}

/** How the refund of such a payment begins. Undefined for any other payment. */
export function restoredHoldOf({
  payment,
  history,
}: PaymentRecord): Pick<GuestRefundRow, "state" | "problem"> | undefined {
  if (!history.some(({ key }) => key === restoredKey)) return undefined;
  const problem = `It was open in the restored backup, so its bundle may have been delivered since: ${payment.description}.`;
  return { state: "held", problem };
}
