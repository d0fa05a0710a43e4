import { createHash } from "node:crypto";
import type { Random } from "#domain/kernel";
import { only } from "#values/assert";

export interface Dice {
  bytes: Random;
  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number;
  pick<T>(choices: readonly T[]): T;
}

/** The same seed gives the same rolls, so every demo shop tells the same story. */
export function seededDice(seed: string): Dice {
  let blocks = 0;
  function bytes(length: number): Buffer {
    const hashes = Array.from({ length: Math.ceil(length / 32) }, () =>
      createHash("sha256").update(`${seed} ${blocks++}`).digest(),
    );
    return Buffer.concat(hashes, length);
  }
  function below(limit: number): number {
    return bytes(4).readUInt32BE() % limit;
  }
  function pick<T>(choices: readonly T[]): T {
    const place = below(choices.length);
    return only(choices.slice(place, place + 1), "a choice");
  }
  return { bytes, below, pick };
}
