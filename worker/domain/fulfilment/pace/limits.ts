import type { SupplierName } from "#domain/fulfilment/suppliers";
import { defineSetting, type Setting } from "#domain/kernel";
import { type LearnedLimit, nothingLearned } from "./allowance";

/** The owner's limits for one supplier. */
export interface Limits {
  /** Sends, look-ups and all other calls together. */
  callsInFlight: number;
  /** Null for no limit but what the supplier's 429s teach. */
  callsAMinute: number | null;
}

export const defaultLimits: Limits = { callsInFlight: 20, callsAMinute: null };

/** At 2.5 s a call this is 20 orders a second, and D1 runs one query at a time. */
export const maxCallsInFlight = 50;
/** More than that many slots can make. */
export const maxCallsAMinute = 6000;

export function paceSetting(supplier: SupplierName): Setting<Limits & LearnedLimit> {
  return defineSetting(`${supplier}_pace`, { ...defaultLimits, ...nothingLearned });
}
