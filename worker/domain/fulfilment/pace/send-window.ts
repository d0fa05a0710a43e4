/** So few that an outage catches few orders. */
export const firstWindow = 4;
/** What a supplier bore longer ago than this says little about its state now. */
export const windowLifeMs = 30_000;

/** Good: the supplier took the order. Neutral: a refusal, or no call at all. */
export type SendResult = "good" | "unknown" | "neutral";

/**
 * How many sends one supplier may have in flight, found as TCP finds its window. Each good reply adds a slot,
 * which doubles the window in one reply time, and each unknown takes one away. Sends are numbered as they start.
 */
export class SendWindow {
  #size = firstWindow;
  #inFlight = 0;
  /** The send that last filled the window. */
  #filled = { send: 0, at: 0 };
  #newestUnknown = 0;

  /** How many more sends may start. */
  room(now: number, limit: number): number {
    if (now - this.#filled.at >= windowLifeMs) this.#size = Math.max(firstWindow, this.#inFlight);
    this.#size = Math.min(this.#size, limit);
    return Math.max(0, this.#size - this.#inFlight);
  }

  start(send: number, now: number): void {
    if (++this.#inFlight >= this.#size) this.#filled = { send, at: now };
  }

  end(send: number, result: SendResult): void {
    this.#inFlight--;
    if (result === "unknown") {
      this.#size = Math.max(1, this.#size - 1);
      this.#newestUnknown = Math.max(this.#newestUnknown, send);
    }
    // A trickle proves nothing about a flood, nor does a send that began before the supplier failed.
    if (result === "good" && send <= this.#filled.send && send > this.#newestUnknown) this.#size++;
  }
}
