// The rule: what a network's recent orders say about the next one.

import { hourMs, minuteMs } from "#values/dates";
import type { DeliveryTimes } from "./tables";

/** An order that is open or was delivered. */
export interface Sample {
  buyerId: string;
  receiver: string;
  placedAt: number;
  /** Null if it never went to a supplier. */
  sentAt: number | null;
  deliveredAt: number | null;
}

export type Estimate = Pick<DeliveryTimes, "usualMinutes" | "isDelayed">;
type Stop = Pick<DeliveryTimes, "stoppedAt" | "resumedAt">;
type Known = Stop & Pick<DeliveryTimes, "isByHand" | "usualMinutes">;

/** Fewer orders than this may be chance, such as a stuck one or a new MTN number. */
const minOrders = 3;
/** Enough that three odd ones do not move the median, and few enough that it soon follows a change. */
const deliveriesInMedian = 7;
/** A delivery counts for two days, or for five usual waits where those are longer. */
const deliveryLife = { minMs: 48 * hourMs, waits: 5 };
/** An order is late after three usual waits. The floors allow for a look-up's gaps, and for a person's break. */
const lateAfter = { waits: 3, supplierMs: 5 * minuteMs, byHandMs: 30 * minuteMs };
/** Orders that became late longer ago than this no longer show that the network is slow now. */
const minDelayLifeMs = 3 * hourMs;
/** A usual time is rounded to the nearest of these, or else to whole days. */
const roundMinutes = [1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 120, 180, 240, 360, 480, 720];
const dayMinutes = 24 * 60;

/** `samples` are newest first, one for each lot. `known` is what was stored, with the latest stop. */
export function estimate(samples: readonly Sample[], known: Known, now: number): Estimate {
  const comparable = samples.filter((sample) => isComparable(sample, known));
  const measured = usualMinutesOf(comparable, now);
  // In a rush or a long delay, open orders crowd out the deliveries, and only the stored figure is left.
  const baseline = measured ?? known.usualMinutes;
  if (baseline === null) return { usualMinutes: null, isDelayed: false };

  const limitMs = lateAfterMs(baseline, known.isByHand);
  const late = lateSinceLastOnTime(comparable, known, limitMs, now);
  const isRecent = (sample: Sample): boolean =>
    now - (sample.deliveredAt ?? startOf(sample) + limitMs) < Math.max(minDelayLifeMs, limitMs);
  if (isPattern(late, known) && late.some(isRecent)) return { usualMinutes: baseline, isDelayed: true };
  // With nothing delivered since those that are stuck, the usual time would be a guess.
  if (isPattern(late.filter(isOpen), known)) return { usualMinutes: null, isDelayed: false };
  const isCrowded = comparable.filter(isOpen).filter(isRecent).length >= minOrders;
  return { usualMinutes: isCrowded ? baseline : measured, isDelayed: false };
}

export function lateAfterMs(usualMinutes: number, isByHand: boolean): number {
  const floorMs = isByHand ? lateAfter.byHandMs : lateAfter.supplierMs;
  return Math.max(floorMs, lateAfter.waits * usualMinutes * minuteMs);
}

/** The time between two instants, less what the latest stop took of it. */
export function workingMs(from: number, to: number, { stoppedAt, resumedAt }: Stop): number {
  const stoppedMs = stoppedAt === null ? 0 : Math.min(to, resumedAt ?? to) - Math.max(from, stoppedAt);
  return to - from - Math.max(stoppedMs, 0);
}

/** Whether the order went the way that the next one will go. */
function isComparable({ placedAt, sentAt, deliveredAt }: Sample, known: Known): boolean {
  if (!known.isByHand) return sentAt !== null || deliveredAt === null;
  const { stoppedAt, resumedAt } = known;
  const wasStopped =
    stoppedAt !== null && stoppedAt <= placedAt && (resumedAt === null || placedAt < resumedAt);
  return sentAt === null && !wasStopped;
}

/** Buyers take turns, so the time that an order queued behind its buyer's others is not the next buyer's wait. */
function startOf({ placedAt, sentAt }: Sample): number {
  return sentAt ?? placedAt;
}

function isOpen({ deliveredAt }: Sample): boolean {
  return deliveredAt === null;
}

function usualMinutesOf(samples: readonly Sample[], now: number): number | null {
  const latest = samples
    .flatMap((sample) => {
      const { deliveredAt } = sample;
      return deliveredAt === null ? [] : { ageMs: now - deliveredAt, tookMs: deliveredAt - startOf(sample) };
    })
    .slice(0, deliveriesInMedian);
  const lifeMs = Math.max(deliveryLife.minMs, deliveryLife.waits * medianMs(latest));
  const fresh = latest.filter(({ ageMs }) => ageMs <= lifeMs);
  return fresh.length < minOrders ? null : rounded(medianMs(fresh) / minuteMs);
}

function medianMs(deliveries: readonly { tookMs: number }[]): number {
  const sorted = deliveries.map(({ tookMs }) => tookMs).sort((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)] ?? 0;
}

function rounded(minutes: number): number {
  if (minutes < 1) return 0;
  const wholeDays = Math.max(1, Math.round(minutes / dayMinutes)) * dayMinutes;
  return [...roundMinutes, wholeDays].reduce((best, step) =>
    Math.abs(step - minutes) <= Math.abs(best - minutes) ? step : best,
  );
}

/** A late order that a newer one has overtaken is stuck by itself, and says nothing about the network. */
function lateSinceLastOnTime(samples: readonly Sample[], stop: Stop, limitMs: number, now: number): Sample[] {
  const isLate = (sample: Sample): boolean =>
    workingMs(startOf(sample), sample.deliveredAt ?? now, stop) > limitMs;
  const onTime = samples.findIndex((sample) => sample.deliveredAt !== null && !isLate(sample));
  return (onTime === -1 ? samples : samples.slice(0, onTime)).filter(isLate);
}

/** Whether these are too many to be one number's trouble, or one buyer's own queue. */
function isPattern(late: readonly Sample[], { isByHand }: Known): boolean {
  const isQueued = ({ sentAt }: Sample): boolean => !isByHand && sentAt === null;
  const buyers = new Set(late.filter(isQueued).map(({ buyerId }) => buyerId));
  const receivers = new Set(late.filter((sample) => !isQueued(sample)).map(({ receiver }) => receiver));
  return buyers.size >= minOrders || receivers.size >= minOrders;
}
