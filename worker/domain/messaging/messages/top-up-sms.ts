import { eq, type SQL, sql } from "drizzle-orm";
import { read } from "#domain/kernel";
import { done, handle } from "#domain/kernel/outbox";
import { type DecisionMade, getReversalNews, topUps } from "#domain/money/top-ups";
import { users } from "#domain/people/accounts";
import { sumOf } from "#values/money";
import { smsCedis } from "./gsm";
import { decisionIn, reversalSmsJob, topUpSmsJob } from "./jobs";
import { pacedSms } from "./pace-sms";
import { sendSms } from "./send-sms";
import { smsSettings } from "./sms-settings";

type Decided = Pick<typeof topUps.$inferSelect, "amountPesewas" | "status" | "reason"> & DecisionMade;

/** About the cheapest bundle. Payments of a pesewa each would cost more in SMS than they could ever earn. */
const minEarningPesewas = 500;

/** Tells a user that top-ups were approved or declined. It gives no balance, which may be stale on arrival. */
export const sendTopUpSms = pacedSms(topUpSmsJob, {
  async compose({ db }, subjects) {
    const { userId, amountPesewas, status, reason } = topUps;
    const decision = decisionIn(sql`asked.subject`);
    const { saved, found } = await read(db, {
      saved: smsSettings.query(db),
      found: db
        .select({
          reference: topUps.reference,
          others: decision.others,
          userId,
          phone: users.phone,
          amountPesewas,
          status,
          reason,
        })
        .from(sql`(${subjects}) as asked`)
        .innerJoin(topUps, eq(topUps.reference, decision.reference))
        .innerJoin(users, eq(users.id, userId))
        .orderBy(topUps.id),
    });
    const { topUpApproved, topUpDeclined } = smsSettings.from(saved);
    const told = found.filter((row) =>
      row.status === "approved" ? topUpApproved : row.status === "declined" && topUpDeclined,
    );
    const [first] = told;
    if (!first) return undefined;
    const text = told.length > 1 ? digestText(told) : textOf(first);
    return { userId: first.userId, phone: first.phone, text };
  },
  isEarned,
  isWasted: (subject) => sql`(not ${isEarned(subject)})`,
});

/** Tells a user that a top-up was reversed. Only an admin causes this, so it has no limit and no switch. */
export const sendReversalSms = handle(reversalSmsJob, async (shop, reference, job) => {
  const news = await getReversalNews(shop, reference, smsCedis);
  return news ? sendSms(shop, job, news.phone, news.text) : done;
});

function textOf({ reference, amountPesewas, status, reason, others }: Decided): string {
  const topUp = `Your top-up ${reference} of ${smsCedis(amountPesewas)}`;
  if (status === "approved") return `${topUp} was approved and added to your wallet.`;
  const why = reason ? `Reason: ${reason}` : "Contact support if you paid.";
  return `${topUp} ${others > 0 ? `and ${others} more were` : "was"} declined. ${why}`;
}

function digestText(told: readonly Decided[]): string {
  const approved = told.filter(({ status }) => status === "approved");
  const declined = sumOf(told, ({ status, others }) => (status === "declined" ? 1 + others : 0));
  const added = smsCedis(sumOf(approved, ({ amountPesewas }) => amountPesewas));
  return [
    "More of your top-ups:",
    approved.length > 0 && `${approved.length} approved, and ${added} added to your wallet.`,
    declined > 0 && `${declined} declined. Your top-up history says why.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function isEarned(subject: SQL): SQL {
  return sql`exists (select 1 from ${topUps} as one where one.reference = ${decisionIn(subject).reference}
    and +one.status = 'approved' and one.amount_pesewas >= ${minEarningPesewas})`;
}
