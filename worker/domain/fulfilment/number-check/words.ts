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

export interface NumberReport {
  /** In the order of the lines. */
  lines: NumberNote[];
  /** How many of the numbers are new, as a sentence. Null if none is known to be. */
  summary: string | null;
}

type Judged = Verdict & { receiver: string };

export function describeVerdicts(lines: readonly (Judged | null)[]): NumberReport {
  return { lines: lines.map(noteOf), summary: summaryOf(lines.filter((line) => line !== null)) };
}

export function newNumberSentence(receiver: string, longestWaitDays: number | null): string {
  return `${formatPhone(receiver)} is new to MTN's bundle list, so delivery ${canTake(longestWaitDays)}.`;
}

function noteOf(line: Judged | null): NumberNote {
  if (line?.kind !== "new") return { isNewNumber: line?.kind === "listed" ? false : null, warnings: [] };
  return { isNewNumber: true, warnings: [newNumberSentence(line.receiver, line.longestWaitDays)] };
}

function summaryOf(lines: readonly Judged[]): string | null {
  const fresh = lines.filter((line) => line.kind === "new");
  const count = new Set(fresh.map(({ receiver }) => receiver)).size;
  if (count === 0) return null;
  const waits = fresh.map(({ longestWaitDays }) => longestWaitDays);
  const days = waits.every((wait) => wait !== null) ? Math.max(...waits) : null;
  const atLeast = lines.some(({ kind }) => kind === "unanswered") ? "At least " : "";
  const [are, their] = count === 1 ? ["is", "its"] : ["are", "their"];
  return `${atLeast}${plural(count, "number")} here ${are} new to MTN's bundle list, so ${their} delivery ${canTake(days)}.`;
}

function canTake(days: number | null): string {
  return days === null ? "can take longer than usual" : `can take up to ${plural(days, "day")}`;
}
