import type { RateFacts } from "#domain/fulfilment/suppliers";
import { minuteMs } from "#values/dates";

/** What a supplier's 429s have taught. It is stored, so that a restart does not have to learn it again. */
export interface LearnedLimit {
  /** Null while the supplier has turned no call away. */
  taughtCallsAMinute: number | null;
  /** No call starts before this time. */
  restUntil: number;
}

export const nothingLearned: LearnedLimit = { taughtCallsAMinute: null, restUntil: 0 };

/** This share of a minute's calls may go at once and the rest are spread, so that no minute holds too many. */
const burstShare = 0.05;
/** One stray 429 in a quiet minute must not slow the shop to a crawl. */
const lowestFirstGuess = 30;
/** More than the most slots can make, so an allowance that has grown this far is dropped. */
const highestGuess = 3000;
/** A taught allowance grows by this share after a minute in full use, and faster after each further one. */
const firstGrowth = 0.1;
/** A limit that the supplier stated is tested less often than a guess. */
const statedHoldsForMs = 10 * minuteMs;
const shortestRestMs = 2000;
const longestRestMs = 15 * minuteMs;

/** The calls that one supplier may get in a minute: a token bucket, filled at the owner's rate or a taught one. */
export class Allowance {
  /** Null when the owner has set none. */
  ownersLimit: number | null = null;
  #learned = nothingLearned;
  /** Calls that the bucket has yet to earn back. */
  #tokensUsed = 0;
  #refilledAt = 0;
  /** When each call of the last minute began, but for those that were turned away. */
  #passed: number[] = [];
  /** The latest run of 429s: calls that began before it was noticed belong to it. */
  #refusal = { at: Number.NEGATIVE_INFINITY, lowestGuess: lowestFirstGuess, inARow: 0 };
  #growth = { notBefore: 0, share: firstGrowth };

  get learned(): LearnedLimit {
    return this.#learned;
  }

  /** Takes up what was stored, as after a restart. */
  restore(learned: LearnedLimit, now: number): void {
    this.#learned = learned;
    this.#growth = { notBefore: now + minuteMs, share: firstGrowth };
  }

  get callsAMinute(): number {
    return Math.min(this.ownersLimit ?? Infinity, this.#learned.taughtCallsAMinute ?? Infinity);
  }

  /** How many calls may start now. */
  room(now: number): number {
    if (now < this.#learned.restUntil) return 0;
    this.#growIfUsed(now);
    const { callsAMinute } = this;
    const earned = (now - this.#refilledAt) / this.#msPerToken;
    this.#tokensUsed = callsAMinute === Infinity ? 0 : Math.max(0, this.#tokensUsed - earned);
    this.#refilledAt = now;
    return Math.max(0, Math.floor(this.#bucketSize - this.#tokensUsed));
  }

  /** When the next call may start. */
  nextCallAt(now: number): number {
    if (this.room(now) > 0) return now;
    if (now < this.#learned.restUntil) return this.#learned.restUntil;
    return now + Math.ceil((this.#tokensUsed + 1 - this.#bucketSize) * this.#msPerToken);
  }

  /** Counts one call in advance. */
  start(now: number): void {
    this.#tokensUsed++;
    this.#passed = [...this.#passed.filter((at) => at > now - minuteMs), now];
  }

  /** Settles what was counted at `startedAt` with the calls that were really made: none, one or several. */
  end(startedAt: number, calls: readonly RateFacts[], now: number): void {
    this.#tokensUsed = Math.max(0, this.#tokensUsed + calls.length - 1);
    const counted = this.#passed.indexOf(startedAt);
    if (counted >= 0) this.#passed.splice(counted, 1);
    const refused = calls.filter(({ isRateLimited }) => isRateLimited);
    this.#passed.push(...Array<number>(calls.length - refused.length).fill(startedAt));
    if (refused.length < calls.length && startedAt > this.#refusal.at) this.#refusal.inARow = 0;
    // A good reply names a wait when its call was the last that the supplier allows.
    for (const call of calls) if (call.isRateLimited || call.retryAfterMs) this.#learn(call, startedAt, now);
  }

  get #bucketSize(): number {
    return Math.max(1, this.callsAMinute * burstShare);
  }

  get #msPerToken(): number {
    return minuteMs / (this.callsAMinute * (1 - burstShare));
  }

  #learn({ callsAMinute: stated, retryAfterMs }: RateFacts, startedAt: number, now: number): void {
    if (startedAt > this.#refusal.at) {
      const { taughtCallsAMinute: taught } = this.#learned;
      const lowestGuess = taught === null ? lowestFirstGuess : Math.ceil(taught / 2);
      this.#refusal = { at: now, lowestGuess, inARow: this.#refusal.inARow + 1 };
    }
    const passed = this.#passed.filter((at) => at > now - minuteMs);
    const taughtCallsAMinute = Math.max(1, stated ?? Math.max(passed.length, this.#refusal.lowestGuess));
    // A minute that is full has room again when its first call leaves it.
    const untilRoomMs = passed.length >= taughtCallsAMinute ? Math.min(...passed) + minuteMs - now : 0;
    const backOffMs = shortestRestMs * 2 ** Math.max(0, this.#refusal.inARow - 1);
    const restMs = Math.min(Math.max(retryAfterMs ?? untilRoomMs, backOffMs), longestRestMs);
    const restUntil = Math.max(this.#learned.restUntil, now + restMs);
    this.#learned = { taughtCallsAMinute, restUntil };
    this.#growth = { notBefore: restUntil + (stated ? statedHoldsForMs : minuteMs), share: firstGrowth };
  }

  #growIfUsed(now: number): void {
    const { taughtCallsAMinute: taught } = this.#learned;
    if (taught === null || now < this.#growth.notBefore) return;
    const used = this.#passed.filter((at) => at > now - minuteMs).length;
    if (used < taught * 0.8) return;
    const grown = Math.ceil(taught * (1 + this.#growth.share));
    this.#learned = { ...this.#learned, taughtCallsAMinute: grown > highestGuess ? null : grown };
    this.#growth = { notBefore: now + minuteMs, share: Math.min(1, this.#growth.share * 3) };
  }
}
