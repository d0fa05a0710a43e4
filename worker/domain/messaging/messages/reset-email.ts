import { eq, sql } from "drizzle-orm";
import { commit } from "#domain/kernel/database/transaction";
import { done, handle, type Job, type JobOutcome } from "#domain/kernel/outbox/job";
import type { Shop } from "#domain/kernel/shop";
import { linkLifeMs, resetEmailJob, resetLinkOwner } from "#domain/people/accounts/reset-links";
import { getShopInfo } from "#domain/people/shop-settings/shop-info";
import { hourMs, minuteMs } from "#values/dates";
import { emailPort } from "./ports";
import { emailSends } from "./tables";

/**
 * Using a reset link allows another to be made, so e-mails need a limit of their own. It is above the limit
 * on unused links, so that a stranger who requests links cannot use it up.
 */
const maxInHour = 5;

const advice = "You can make them a reset link on their page under Users.";

/** Every try has the same key and text, so one whose reply was lost is safe to repeat. */
export const sendResetEmail = handle(resetEmailJob, async (shop, { userId, token }, job) => {
  const [owner, { name }] = await Promise.all([resetLinkOwner(shop, token), getShopInfo(shop)]);
  if (!owner.ok) return outcomeForDeadLink(shop, job);
  const mailer = emailPort.of(shop);
  if (!mailer || owner.value.status !== "Active") return done;
  if (!(await claimEmailSlot(shop, job, userId))) return { end: "again", afterMs: 5 * minuteMs };

  const to = owner.value.email;
  const answer = await mailer.send({
    key: `reset-${shop.vault.fingerprint(token)}`,
    to,
    subject: `Reset your ${name} password`,
    text: [
      `Open this link to choose a new password for your ${name} account:`,
      `${shop.url}/reset-password/${token}`,
      "It works once, for an hour from when you asked for it.",
      "If you did not ask, ignore this e-mail. Your password stays as it is.",
    ].join("\n\n"),
  });
  if (answer.outcome === "accepted") return done;
  const result = answer.outcome === "unknown" ? "may not have been sent" : "was not sent";
  const problem = `The password reset e-mail to ${to} ${result}. ${advice} ${answer.problem}`;
  if (answer.outcome === "refused") return { end: "dead", problem };
  return { end: "failed", problem, afterMs: answer.outcome === "later" ? answer.afterMs : undefined };
});

/** Counts this job's e-mail against its account, once, unless the hour's limit is reached. */
async function claimEmailSlot({ db, now }: Shop, job: Job, userId: string): Promise<boolean> {
  const take = sql`insert into ${emailSends} (job_id, user_id, created_at) select ${job.id}, ${userId}, ${now()}
    where (select count(*) from ${emailSends} where user_id = ${userId} and created_at > ${now() - hourMs}) < ${maxInHour}
    on conflict do nothing`;
  const { taken } = await commit(db, [take], {
    taken: db.select().from(emailSends).where(eq(emailSends.jobId, job.id)),
  });
  return taken.length > 0;
}

/** A used or replaced link needs no e-mail. If it expired while sending kept failing, an admin is told. */
function outcomeForDeadLink(shop: Shop, { problem, createdAt }: Job): JobOutcome {
  return problem && shop.now() >= createdAt + linkLifeMs ? { end: "dead", problem } : done;
}
