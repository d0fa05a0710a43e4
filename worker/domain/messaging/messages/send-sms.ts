import { and, eq } from "drizzle-orm";
import { commit, read, type Shop } from "#domain/kernel";
import { done, type Job, type JobOutcome, markDeadWrite } from "#domain/kernel/outbox";
import { only } from "#values/assert";
import { toGsm } from "./gsm";
import { type SendAnswer, smsPort } from "./ports";
import { smsSends } from "./tables";

const interrupted: SendAnswer = { outcome: "unknown", problem: "The shop stopped while sending it." };

/** Sends one SMS for a job's kind and subject, however many such jobs there are and however often they run. */
export async function sendSms(shop: Shop, job: Job, phone: string, text: string): Promise<JobOutcome> {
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

  const answer = claimed.length > 0 ? await gateway.send(phone, toGsm(text)) : interrupted;
  const outcome = outcomeOf(answer, phone);
  const after = outcome.end === "done" ? "sent" : "open";
  await commit(db, [
    db.update(smsSends).set({ state: after }).where(eq(smsSends.key, key)),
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
