interface Limit {
  /** How many calls may come at once. */
  burst: number;
  /** How long each call takes to be forgotten. */
  everyMs: number;
}

// Telegram publishes these rates, but neither the burst that it allows nor the wait that it asks for.
const PRIVATE_CHAT: Limit = { burst: 5, everyMs: 1000 };
const CHANNEL: Limit = { burst: 20, everyMs: 3000 };
const WHOLE_BOT: Limit = { burst: 30, everyMs: 1000 / 30 };
const WAIT_SECONDS = 5;

/** Telegram's limits on sending and editing messages. */
export class FloodControl {
  /** The calls that were answered with 429. */
  refused = 0;
  /** Those of them that came while their chat had been told to wait. */
  tooEarly = 0;
  readonly #busyUntil = new Map<string, number>();
  readonly #waits = new Map<string, { from: number; until: number }>();

  constructor(private readonly now: () => number) {}

  /** Counts a call to a chat. Gives its `retry_after` in seconds, or 0 when it may pass. */
  admit(chatId: number | string): number {
    const [chat, now] = [String(chatId), this.now()];
    const wait = this.#waits.get(chat);
    if (wait && wait.until > now) {
      this.refused += 1;
      // A call of the same instant was already on its way.
      if (now > wait.from) this.tooEarly += 1;
      return Math.ceil((wait.until - now) / 1000);
    }
    const hasRoom =
      this.#take(chat, Number(chatId) > 0 ? PRIVATE_CHAT : CHANNEL) && this.#take("", WHOLE_BOT);
    return hasRoom ? 0 : this.refuse(chatId, WAIT_SECONDS);
  }

  /** Refuses this call, and the chat's others for that long. */
  refuse(chatId: number | string, seconds: number): number {
    this.refused += 1;
    this.#waits.set(String(chatId), { from: this.now(), until: this.now() + seconds * 1000 });
    return seconds;
  }

  /** A person takes seconds to read and answer, where a test takes none. A wait that has begun stays. */
  allowAnswer(chatId: number): void {
    this.#busyUntil.delete(String(chatId));
    this.#busyUntil.delete("");
  }

  #take(name: string, { burst, everyMs }: Limit): boolean {
    const busyMs = Math.max(0, (this.#busyUntil.get(name) ?? 0) - this.now());
    if (Math.round(busyMs / everyMs) >= burst) return false;
    this.#busyUntil.set(name, this.now() + busyMs + everyMs);
    return true;
  }
}
