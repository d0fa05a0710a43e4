import { defineJob, type Shop } from "#domain/kernel";
import { telegramPort } from "./port";

/** The options of a job that only a shop with a bot needs. */
export const botLane = { lane: "telegram", onlyIf: (shop: Shop) => Boolean(telegramPort.of(shop)) } as const;

/** The bot adds its own fields, such as the text and the buttons. */
export interface ChatMessage {
  chatId: number | string;
  /** The message that it replaces. */
  edits?: number | undefined;
}

/** The message is encrypted, since it may quote people. */
export const chatMessageJob = defineJob<ChatMessage>("chat_message", {
  lane: "telegram",
  encode: (message) => ({
    subject: message.edits ? `${message.chatId}/${message.edits}` : String(message.chatId),
    secret: JSON.stringify(message),
  }),
  decode: ({ secret }) => JSON.parse(secret),
});

export const postNoticeJob = defineJob<{ channel: string; notice: string }>("post_notice", {
  lane: "telegram",
  encode: ({ channel, notice }) => ({ subject: channel, secret: notice }),
  decode: ({ subject, secret }) => ({ channel: subject, notice: secret }),
});
