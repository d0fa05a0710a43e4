import { createHash } from "node:crypto";

/** Seeded randomness (sfc32). A run rolls millions of times, which is too many for a hash each. */
export class Chance {
  readonly #state: Uint32Array;

  constructor(seed: number) {
    this.#state = new Uint32Array(Uint8Array.from(createHash("sha256").update(`${seed}`).digest()).buffer);
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    const state = this.#state;
    const roll = (state[0] + state[1] + state[3]++) >>> 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + roll;
    return Math.floor((roll / 2 ** 32) * limit);
  }

  oneIn(times: number): boolean {
    return this.below(times) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  readonly bytes = (length: number): Uint8Array => Uint8Array.from({ length }, () => this.below(256));
}
