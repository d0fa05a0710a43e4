import { eq } from "drizzle-orm";
import { users } from "../accounts/tables";
import { read } from "../core/batch";
import type { Shop } from "../core/shop";
import { done, type Job, type JobOutcome } from "../outbox/job";
import { readDecidedSubject } from "../top-ups/decided-subject";
import { topUps } from "../top-ups/tables";
import { smsCedis } from "./gsm";
import { sendSms } from "./send-sms";
import { smsSettings } from "./sms-settings";

/** Tells a user that their top-up was approved or declined. It gives no balance, which may be stale on arrival. */
export async function sendTopUpSms(shop: Shop, job: Job): Promise<JobOutcome> {
  const { db } = shop;
  const { reference, others } = readDecidedSubject(job.subject);
  const { saved, found } = await read(db, {
    saved: smsSettings.query(db),
    found: db
      .select({
        phone: users.phone,
        amountPesewas: topUps.amountPesewas,
        status: topUps.status,
        reason: topUps.reason,
      })
      .from(topUps)
      .innerJoin(users, eq(users.id, topUps.userId))
      .where(eq(topUps.reference, reference)),
  });
  if (!found[0]) return done;
  const { phone, amountPesewas, status, reason } = found[0];
  const settings = smsSettings.from(saved);
  const topUp = `Your top-up ${reference} of ${smsCedis(amountPesewas)}`;
  if (status === "approved" && settings.topUpApproved) {
    return sendSms(shop, job, phone, `${topUp} was approved and added to your wallet.`);
  }
  if (status === "declined" && settings.topUpDeclined) {
    const why = reason ? `Reason: ${reason}` : "Contact support if you paid.";
    return sendSms(
      shop,
      job,
      phone,
      `${topUp} ${others > 0 ? `and ${others} more were` : "was"} declined. ${why}`,
    );
  }
  return done;
}
