import { type SQL, sql } from "drizzle-orm";
import type { Shop, Write } from "#domain/kernel";
import { defineJob, selectedJobWrites } from "#domain/kernel/outbox";
import { decisionEncoding } from "#domain/messaging/messages";
import { botLane, chatPaceMs } from "#domain/messaging/telegram";
import type { PayoutEnding } from "#domain/money/payouts";
import type { NoteId } from "#domain/selling/problems";
import { recheckMs } from "#values/number-check";

/** The payload is the chat's id. */
export const answerPasteJob = defineJob<number>("chat_paste", {
  lane: "telegram",
  isSingle: true,
  encode: (chatId) => ({ subject: String(chatId) }),
  decode: ({ subject }) => Number(subject),
});

/** A draft as it was shown before its numbers were checked. `why` is the line that the message began with. */
export const lateNumbersChatJob = defineJob<{ id: string; version: number; why: string }>(
  "chat_late_numbers",
  {
    lane: "telegram",
    afterMs: recheckMs,
    encode: ({ id, version, why }) => ({ subject: `${id}/${version}`, ...(why && { secret: why }) }),
    decode({ subject, secret }) {
      const [id = "", version] = subject.split("/");
      return { id, version: Number(version), why: secret };
    },
  },
);

/** The payload of these two is the draft's id. */
export const orderChangedChatJob = defineJob("chat_order_changed", { lane: "telegram", isSingle: true });
export const orderEndedChatJob = defineJob("chat_order_ended", { lane: "telegram", afterMs: chatPaceMs });

export const topUpChatJob = defineJob("chat_top_up", { ...botLane, ...decisionEncoding });

/** The payload is the top-up's reference. */
export const reversalChatJob = defineJob("chat_top_up_reversed", botLane);

export const payoutChatJob = defineJob<PayoutEnding>("chat_payout", {
  ...botLane,
  encode: ({ reference, status }) => ({ subject: `${reference}/${status}` }),
  decode({ subject }) {
    const [reference = "", status] = subject.split("/");
    return { reference, status: status as PayoutEnding["status"] };
  },
});

/** The payload is the agent's id. The wait makes a burst of refunds one message. */
export const debtChatJob = defineJob("chat_earnings_debt", { ...botLane, isSingle: true, afterMs: 5000 });

export const problemChatJob = defineJob<NoteId>("chat_problem", {
  ...botLane,
  encode: ({ orderReference, number }) => ({ subject: `${orderReference}/${number}` }),
  decode({ subject }) {
    const [orderReference = "", number] = subject.split("/");
    return { orderReference, number: Number(number) };
  },
});

export function refundedProblemChatWrites(shop: Shop, { notes }: { notes: SQL }): Write[] {
  const subjects = sql`select order_reference || '/' || number as subject from (${notes})`;
  return selectedJobWrites(shop, problemChatJob, subjects);
}
