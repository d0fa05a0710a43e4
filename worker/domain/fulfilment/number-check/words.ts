import { formatPhone } from "#values/phone";
import { plural } from "#values/text";
import type { Verdict } from "./verdict";

/** What a buyer is told about one line. */
export interface NumberNote {
  /** Null when it is not known, or the line is not an MTN bundle. */
  isNewNumber: boolean | null;
  /** One sentence if it is new, and otherwise none. */
  warnings: string[];
}

export interface NumberWarnings {
  /** In the order of the lines. */
  lines: NumberNote[];
  /** How many of the numbers are new, as a sentence. Null if none is known to be. */
  summary: string | null;
}

type Judged = Verdict & { receiver: string };
type NewNumber = { receiver: string; longestWaitDays: number | null };

export function describeVerdicts(lines: readonly (Judged | null)[]): NumberWarnings {
  return { lines: lines.map(noteOf), summary: summaryOf(lines.filter((line) => line !== null)) };
}

/** For after payment. Null if no number waits. */
export function describeWaits(waiting: readonly NewNumber[]): string | null {
  const [first] = waiting;
  if (!first) return null;
  const isOneNumber = waiting.every(({ receiver }) => receiver === first.receiver);
  return isOneNumber ? newNumberSentence(first) : countSentence(waiting);
}

function newNumberSentence({ receiver, longestWaitDays }: NewNumber): string {
  return `${formatPhone(receiver)} is new to MTN's bundle list, so delivery ${canTake(longestWaitDays)}.`;
}

function noteOf(line: Judged | null): NumberNote {
  if (line?.kind !== "new") return { isNewNumber: line?.kind === "listed" ? false : null, warnings: [] };
  return { isNewNumber: true, warnings: [newNumberSentence(line)] };
}

function summaryOf(lines: readonly Judged[]): string | null {
  const fresh = lines.filter((line) => line.kind === "new");
  if (fresh.length === 0) return null;
  return `${lines.some(({ kind }) => kind === "unanswered") ? "At least " : ""}${countSentence(fresh)}`;
}

function countSentence(fresh: readonly NewNumber[]): string {
  const count = new Set(fresh.map(({ receiver }) => receiver)).size;
  const waits = fresh.map(({ longestWaitDays }) => longestWaitDays);
  const days = waits.every((wait) => wait !== null) ? Math.max(...waits) : null;
  const [are, their] = count === 1 ? ["is", "its"] : ["are", "their"];
  return `${plural(count, "number")} here ${are} new to MTN's bundle list, so ${their} delivery ${canTake(days)}.`;
}

function canTake(days: number | null): string {
  return days === null ? "can take longer than usual" : `can take up to ${plural(days, "day")}`;
}
