import type { ServiceAccount } from "#domain/kernel";
import type { SendAnswer } from "#domain/messaging/messages";
import { describeReply, type Reply } from "../http";

export type SmsAccount = ServiceAccount & { senderId: string };

/** What a reply means, before the reply itself is quoted. */
export type Verdict = Exclude<SendAnswer, { outcome: "accepted" }>;

/** Topping up takes a person, so quick tries would only use up the job's allowance. */
const creditWaitMs = 30 * 60_000;

export const verdicts = {
  noCredit: {
    outcome: "later",
    problem: "The SMS account is out of credit: top it up.",
    afterMs: creditWaitMs,
    isAboutAccount: true,
  },
  badKey: {
    outcome: "refused",
    problem: "The gateway refused the key: check it under Connections.",
    isAboutAccount: true,
  },
  badSender: {
    outcome: "refused",
    problem: "The sender id is not valid or not approved: check it under Connections.",
    isAboutAccount: true,
  },
  badNumber: { outcome: "refused", problem: "The gateway says that the number is not valid." },
  refused: { outcome: "refused", problem: "The gateway refused it." },
  busy: { outcome: "later", problem: "The gateway could not send it just then." },
  unclear: { outcome: "unknown", problem: "The gateway gave no clear answer." },
} as const satisfies Record<string, Verdict>;

/** For a reply whose body says nothing known. A success or a server fault may hide a message that was sent. */
export function verdictOfStatus(status: number): Verdict {
  if (status === 401) return verdicts.badKey;
  if (status === 402) return verdicts.noCredit;
  if (status === 429 || status === 503) return verdicts.busy;
  return status >= 300 && status < 500 && status !== 408 ? verdicts.refused : verdicts.unclear;
}

export function explain(verdict: Verdict, reply: Reply, { key }: SmsAccount): SendAnswer {
  const quoted = describeReply(reply, [key, encodeURIComponent(key)]);
  return { ...verdict, problem: `${verdict.problem} ${quoted}` };
}

/** `233` and nine digits, with no plus. */
export function international(phone: string): string {
  return `233${phone.slice(1)}`;
}
