import { type SQL, sql } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import { bulkLanes, defineJob, type Encoding } from "#domain/kernel/outbox";
import type { DecisionMade } from "#domain/money/top-ups";
import { smsPort } from "./ports";

export const smsLane = { lane: "sms", onlyIf: (shop: Shop) => Boolean(smsPort.of(shop)) } as const;

/** The options of a job that is added for many people at once. Its handler calls `sendBulkSms`. */
export const bulkSms = { ...smsLane, lane: bulkLanes.sms } as const;

/** The payload of these two is the lot's reference. */
export const purchaseSmsJob = defineJob("sms_purchase", smsLane);
export const completionSmsJob = defineJob("sms_completion", smsLane);

/** `REFERENCE`, or `REFERENCE+2` when two others were declined with it. */
export const decisionEncoding: Encoding<DecisionMade> = {
  encode: ({ reference, others }) => ({ subject: others === 0 ? reference : `${reference}+${others}` }),
  decode({ subject }) {
    const [reference = "", others = 0] = subject.split("+");
    return { reference, others: Number(others) };
  },
};

/** Decodes a decision's subject in SQL. */
export function decisionIn(subject: SQL): { reference: SQL<string>; others: SQL<number> } {
  const plus = sql`instr(${subject} || '+', '+')`;
  return {
    reference: sql`substr(${subject}, 1, ${plus} - 1)`,
    others: sql`cast(substr(${subject}, ${plus} + 1) as integer)`,
  };
}

export const topUpSmsJob = defineJob("sms_top_up", { ...smsLane, ...decisionEncoding });

/** The payload is the top-up's reference. */
export const reversalSmsJob = defineJob("sms_top_up_reversed", smsLane);

/** `id` tells one SMS from another with the same link. */
export const guestLinkSmsJob = defineJob<{ id: string; phone: string; token: string }>("sms_guest_link", {
  ...smsLane,
  encode: ({ id, phone, token }) => ({ subject: id, secret: `${phone} ${token}` }),
  decode({ subject, secret }) {
    const [phone = "", token = ""] = secret.split(" ");
    return { id: subject, phone, token };
  },
});

/** The payload is the order's reference. */
export const guestRejectionSmsJob = defineJob("sms_guest_rejection", smsLane);
