import { definePort } from "#domain/kernel";

export const smsPort = definePort<SmsGateway>();
export const emailPort = definePort<Mailer>();

/** No gateway supports idempotency keys, so a text that is sent twice arrives and is billed twice. */
export interface SmsGateway {
  /** `phone` has ten national digits, and `text` is GSM-7. It never throws. */
  send(phone: string, text: string): Promise<SendAnswer>;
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

/** A `problem` is one or more sentences for an admin, and holds no secret. */
export type SendAnswer =
  /** The service took it, which does not prove that it arrived: the shop reads no delivery reports. */
  | { outcome: "accepted" }
  /** Not sent, and worth another try. */
  | { outcome: "later"; problem: string; afterMs?: number | undefined }
  /** Not sent, and the same request would be refused again. */
  | { outcome: "refused"; problem: string }
  /** It may or may not have been sent. */
  | { outcome: "unknown"; problem: string };
