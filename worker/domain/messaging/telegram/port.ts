import { definePort, type Shop, type WebhookCall } from "#domain/kernel";
import type { Result } from "#values/result";

export const telegramPort = definePort<Telegram>();

/** The options of a job that only a shop with a bot needs. */
export const botLane = { lane: "telegram", onlyIf: (shop: Shop) => Boolean(telegramPort.of(shop)) } as const;

/** The bot. All wording and conversation is on its side of this port. */
export interface Telegram {
  /** Checks the secret and answers one update. */
  receive(shop: Shop, call: WebhookCall): Promise<Result<object>>;
  /** Asks Telegram for the bot's username. Null when it cannot be had just now. */
  username(): Promise<string | null>;
  /** Sets the command menu, and says whether Telegram took it. */
  registerCommands(): Promise<boolean>;
  /** Makes one try at sending plain text, outside the outbox. It never throws. */
  tell(chatId: number, text: string): Promise<void>;
  /** A hash that changes with the token or the commands, and reveals neither. */
  fingerprint: string;
  /** A page that stands in for the Telegram app. */
  chatUrl: string | undefined;
}
