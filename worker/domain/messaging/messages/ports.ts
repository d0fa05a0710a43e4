import { definePort } from "#domain/kernel";

export const smsPort = definePort<SmsGateway>();
export const emailPort = definePort<Mailer>();

/** No gateway supports idempotency keys, so a text that is sent twice arrives and is billed twice. */
export interface SmsGateway {
  /** `phone` has ten national digits, and `text` is GSM-7 unless the owner chose otherwise. It never throws. */
  send(phone: string, text: string): Promise<SendAnswer>;
  /** How many SMS the account has credit for, or null when the gateway does not say. It never throws. */
  credit?(): Promise<number | null>;
}

export interface Mailer {
  /** It never throws. */
  send(email: Email): Promise<SendAnswer>;
}

export interface Email {
  /** The same e-mail under the same key is sent once. */
  key: string;
  to: string;
  subject: string;
  text: string;
}

/**
 * A `problem` is one or more sentences for an admin, and holds no secret. With `isAboutAccount`, every
 * other message would fail in the same way, as when there is no credit.
 */
export type SendAnswer =
  /** The service took it, which does not prove that it arrived: the shop reads no delivery reports. */
  | { outcome: "accepted" }
  /** Not sent, and worth another try. */
  | { outcome: "later"; problem: string; afterMs?: number | undefined; isAboutAccount?: true }
  /** Not sent, and the same request would be refused again. */
  | { outcome: "refused"; problem: string; isAboutAccount?: true }
  /** It may or may not have been sent. */
  | { outcome: "unknown"; problem: string };

export function isAboutAccount(answer: SendAnswer): answer is SendAnswer & { problem: string } {
  return "isAboutAccount" in answer;
}
