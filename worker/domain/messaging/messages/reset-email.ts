import { eq, sql } from "drizzle-orm";
import { commit, type Shop } from "#domain/kernel";
import { defineJob, done, handle, type Job, type JobOutcome, selectedJobWrites } from "#domain/kernel/outbox";
import { linkLifeMs, requestedLink, resetLinkOwner } from "#domain/people/accounts";
import { getShopInfo } from "#domain/people/shop-settings";
import { hourMs, minuteMs } from "#values/dates";
import { ok, type Result, refuse } from "#values/result";
import { emailPort } from "./ports";
import { emailSends } from "./tables";

/**
 * Using a reset link allows another to be made, so e-mails need a limit of their own. It is above the limit
 * on unused links, so that a stranger who requests links cannot use it up.
 */
const maxInHour = 5;

const advice = "You can make them a reset link on their page under Users.";

const noEmailService = refuse(
  "no_email_service",
  "This shop cannot send email. Please contact support, who can give you a reset link.",
);

export const resetEmailJob = defineJob<{ userId: string; token: string }>("email_reset", {
  lane: "email",
  encode: ({ userId, token }) => ({ subject: userId, secret: token }),
  decode: ({ subject, secret }) => ({ userId: subject, token: secret }),
});

/**
 * Queues an e-mail with a reset link. An unknown address and a throttled account get the same answer from the
 * same single transaction, so that nobody learns which addresses have accounts.
 */
export async function requestReset(shop: Shop, typedEmail: string): Promise<Result<null>> {
  if (!emailPort.of(shop)) return noEmailService;
  const link = requestedLink(shop, typedEmail);
  if (!link.ok) return link;
  const { token, write, owner } = link.value;
  await commit(shop.db, [write, ...selectedJobWrites(shop, resetEmailJob, owner, token)]);
  return ok(null);
}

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
