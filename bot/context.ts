import type { Context, InlineKeyboard } from "grammy";
import type { Shop } from "#domain/kernel";
import type { Paste } from "#domain/messaging/chat-orders";
import type { User } from "#domain/people/accounts";
import type { Network } from "#values/networks";
import type { Html } from "./html";

/** What the bot may be waiting for, and what it remembers meanwhile. The names are stored. */
interface Steps {
  buy_network: object;
  /** `author` is who wrote the receiver's number, if its message was forwarded. */
  buy_package: { network: Network; receiver: string | undefined; author?: string | undefined };
  buy_receiver: { network: Network; offer: string };
  top_up_amount: object;
  top_up_paid: { code: string; amount: string };
  status_of: object;
  problem_order: object;
  problem: { reference: string };
  support: { hasWritten: boolean };
  support_reply: { messageId: string };
  /** The alerts that show a "Yes" button. */
  alert_confirm: { ids: number[] };
}

export type Conversation = { [Step in keyof Steps]: { step: Step } & Steps[Step] }[keyof Steps];

/** An update from a private chat that was not seen before. */
export type BotContext = Context & {
  shop: Shop;
  chatId: number;
  /** Null when the chat is not linked. */
  user: User | null;
  conversation: Conversation | null;
  /** A buyer's text as it arrived. If Telegram split it, `message` has the whole, with a line break at each cut. */
  paste?: Paste & { parts: string[] };
  /** Sets the question that the next message answers. A command ends the question, and so does a new order. */
  expect(next: Conversation | null): Promise<void>;
  /** A string is plain text, and is escaped. */
  say(text: Html | string, keyboard?: InlineKeyboard): Promise<void>;
  /** Replaces the message whose button was tapped, or else sends a new one. */
  show(text: Html | string, keyboard?: InlineKeyboard): Promise<void>;
};

/** The same, from the chat of a user who is not banned. */
export type UserContext = BotContext & { user: User };
