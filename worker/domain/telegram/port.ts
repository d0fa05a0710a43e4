import type { Result } from "#values/result";
import type { Shop } from "../core/shop";
import type { WebhookCall } from "../core/webhook";

declare module "../core/shop" {
  interface Services {
    telegram?: Telegram;
  }
}

/** The bot. All wording and conversation is on its side of this port. */
export interface Telegram {
  /** Checks the secret and answers one update. */
  receive(shop: Shop, call: WebhookCall): Promise<Result<object>>;
  /** Registers the commands and gives the bot's username. Null when Telegram does not answer or refuses. */
  introduce(): Promise<string | null>;
  /** Changes with the token or the commands, and gives neither away. */
  fingerprint: string;
  /** A page that stands in for the Telegram app. */
  chatUrl: string | undefined;
}
