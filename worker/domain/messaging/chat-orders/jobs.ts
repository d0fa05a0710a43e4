import { type SQL, sql } from "drizzle-orm";
import type { Shop, Write } from "#domain/kernel";
import { defineJob, selectedJobWrites } from "#domain/kernel/outbox";
import { decisionEncoding } from "#domain/messaging/messages";
import { botLane, chatPaceMs } from "#domain/messaging/telegram";
import type { NoteId } from "#domain/selling/problems";

/** The payload is the chat's id. */
export const answerPasteJob = defineJob<number>("chat_paste", {
  lane: "telegram",
  isSingle: true,
  encode: (chatId) => ({ subject: String(chatId) }),
  decode: ({ subject }) => Number(subject),
});

/** The payload of these two is the draft's id. */
export const orderChangedChatJob = defineJob("chat_order_changed", { lane: "telegram", isSingle: true });
export const orderEndedChatJob = defineJob("chat_order_ended", { lane: "telegram", afterMs: chatPaceMs });

export const topUpChatJob = defineJob("chat_top_up", { ...botLane, ...decisionEncoding });

/** The payload is the top-up's reference. */
export const reversalChatJob = defineJob("chat_top_up_reversed", botLane);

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
