import { and, eq } from "drizzle-orm";
import { commit, defineSetting, read, type Shop } from "#domain/kernel";
import { incidentWrites } from "#domain/kernel/incidents";
import { done, hasDueJob, type Job, type JobOutcome, markDeadWrite } from "#domain/kernel/outbox";
import { only } from "#values/assert";
import { minuteMs } from "#values/dates";
import { toGsm } from "./gsm";
import { isAboutAccount, type SendAnswer, smsPort } from "./ports";
import { transmitSms } from "./sms-totals";
import { smsSends } from "./tables";

const interrupted: SendAnswer = { outcome: "unknown", problem: "The shop stopped while sending it." };

const bulkPause = defineSetting("bulk_sms_pause", { until: 0 });
/** Buying credit or mending a key takes a person. */
const bulkPauseMs = 30 * minuteMs;
const giveWayMs = 2000;

/** Sends one SMS for a job's kind and subject, however many such jobs there are and however often they run. */
export function sendSms(shop: Shop, job: Job, phone: string, text: string): Promise<JobOutcome> {
  return sendOnce(shop, job, { phone, text }, async (answer) => outcomeOf(answer, phone));
}

/**
 * As `sendSms`, for one of thousands of `bulkSms` jobs. It lets every other SMS go first. When the account
 * can send nothing, all such jobs wait and the admins are told once.
 */
export async function sendBulkSms(shop: Shop, job: Job, phone: string, text: string): Promise<JobOutcome> {
  const { db, now } = shop;
  const [{ until }, isBusy] = await Promise.all([bulkPause.load(db), hasDueJob(shop, "sms")]);
  if (until > now() || isBusy) return { end: "again", afterMs: Math.max(until - now(), giveWayMs) };
  return sendOnce(shop, job, { phone, text }, async (answer) => {
    if (!isAboutAccount(answer)) return outcomeOf(answer, phone);
    await commit(db, [
      bulkPause.change(db, { until: now() + bulkPauseMs }),
      ...incidentWrites(shop, [{ kind: "bulk_sms_waiting", subject: "shop", detail: answer.problem }]),
    ]);
    return { end: "again", afterMs: bulkPauseMs };
  });
}

async function sendOnce(
  shop: Shop,
  job: Job,
  { phone, text }: { phone: string; text: string },
  judge: (answer: SendAnswer) => Promise<JobOutcome>,
): Promise<JobOutcome> {
  const { db } = shop;
  const gateway = smsPort.of(shop);
  if (!gateway) return done;
  const key = `${job.kind} ${job.subject}`;
  const { claimed, sends } = await read(db, {
    claimed: db
      .insert(smsSends)
      .values({ key, jobId: job.id, state: "sending", createdAt: shop.now() })
      .onConflictDoUpdate({
        target: smsSends.key,
        set: { state: "sending" },
        setWhere: and(eq(smsSends.jobId, job.id), eq(smsSends.state, "open")),
      })
      .returning(),
    sends: db.select().from(smsSends).where(eq(smsSends.key, key)),
  });
  const { jobId, state } = only(sends, "the send");
  if (jobId !== job.id || state === "sent") return done;

  const { answer, totalWrites } =
    claimed.length > 0
      ? await transmitSms(shop, gateway, { kind: job.kind, phone, text: toGsm(text) })
      : { answer: interrupted, totalWrites: [] };
  const outcome = await judge(answer);
  const after = outcome.end === "done" ? "sent" : "open";
  await commit(db, [
    db.update(smsSends).set({ state: after }).where(eq(smsSends.key, key)),
    ...totalWrites,
    // The job dies in the transaction that reopens its send, so that only an admin's retry can repeat it.
    ...(outcome.end === "dead" ? [markDeadWrite(shop, job, outcome.problem)] : []),
  ]);
  return outcome;
}

function outcomeOf(answer: SendAnswer, phone: string): JobOutcome {
  if (answer.outcome === "accepted") return done;
  if (answer.outcome === "unknown") {
    const doubt = `The SMS to ${phone} may or may not have been sent. Trying again could send it twice.`;
    return { end: "dead", problem: `${doubt} ${answer.problem}` };
  }
  const problem = `The SMS to ${phone} was not sent. ${answer.problem}`;
  return answer.outcome === "later"
    ? { end: "failed", problem, afterMs: answer.afterMs }
    : { end: "dead", problem };
}
