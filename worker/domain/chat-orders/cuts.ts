// Telegram trims the whitespace where it cuts a paste, so what stood between two parts has to be worked out.
import { scanLine } from "../order-lists/scan-line";
import { maxMessageLength } from "./pastes";

type Separator = "" | " " | "\n";

/** Enough lines on each side of a cut to show how the list is laid out. */
const linesCompared = 20;
/** Longer than an order. It bounds the work on a paste that has no line breaks. */
const reach = 200;

/**
 * Everything that may have stood between two parts, likeliest first. A separator that the lengths allow is
 * ruled out only when it would lay out its line as no neighbour is, and another would not.
 */
export function separatorsBetween(before: string, after: string): Separator[] {
  const above = before.split("\n").map((line) => line.slice(-reach));
  const [first = "", ...below] = after.split("\n").map((line) => line.slice(0, reach));
  const last = above.pop() ?? "";
  const usual = new Set(["", ...above.slice(-linesCompared), ...below.slice(0, linesCompared)].map(layoutOf));
  const fits = (separator: Separator): boolean =>
    (last + separator + first).split("\n").every((line) => usual.has(layoutOf(line)));

  const possible = possibleBetween(before, after);
  const fitting = possible.filter(fits);
  // Marks for bold are dropped after the cut, so a length can mislead.
  if (fitting.length === 0) return [...new Set([...([" ", ""] as const).filter(fits), ...possible])];

  // Layout says nothing about a cut in or after a word, as in `can` and `cel`, unless the pieces spell a network.
  const [stem = "", ending = ""] = [/\p{L}*$/u.exec(last)?.[0], /^\p{L}*/u.exec(first)?.[0]];
  if (possible.includes("") && stem && (ending || scanLine(last).words.at(-1) === stem))
    return ending && scanLine(stem + ending).networks.length > 0 ? [""] : possible;
  // Two lines that each hold half of an order may be two people's, however well they would fit together.
  const mayBeOneNumber = /[\d.]$/.test(last) && /^\d/.test(first);
  return mayBeOneNumber ? fitting : [...new Set([...fitting, "\n" as const])];
}

/** Whether a part ends at the limit, or where an iPhone would cut `1.5GB`. */
export function mayEndInsideLine(part: string): boolean {
  return part.length >= maxMessageLength - (/\d\.$/.test(part) ? "125GB".length : 1);
}

/** The apps cut at the limit itself, after a full stop, at a line break, or at the last space that fits. */
function possibleBetween(before: string, after: string): Separator[] {
  const room = maxMessageLength - before.length;
  if (room <= 0) return ["", " ", "\n"];
  if (before.endsWith(".")) return ["\n", " ", ""];
  return room <= after.search(/\s|$/) + 1 ? ["\n", " "] : ["\n"];
}

/** The kinds of figure in a line, in order. */
function layoutOf(line: string): string {
  const kinds = scanLine(line).mentions.map((one) => {
    if (one.kind === "size") return one.size.unit ? "size" : "bare";
    return one.phone.ok ? "phone" : "broken";
  });
  return kinds.join(" ");
}
