// Telegram trims the whitespace where it cuts a paste, so what stood between two parts has to be worked out.
import { sumOf } from "#values/money";
import { scanLine } from "../order-lists/scan-line";
import { maxMessageLength } from "./pastes";

type Separator = "" | " " | "\n";

/** Enough lines on each side of a cut to show how the list is laid out. */
const linesCompared = 20;
/** Longer than an order. It bounds the work on a paste that has no line breaks. */
const reach = 200;

/** Everything that may believably have stood between two parts, likeliest first. */
export function separatorsBetween(before: string, after: string): Separator[] {
  const above = before.split("\n").map((line) => line.slice(-reach));
  const [first = "", ...below] = after.split("\n").map((line) => line.slice(0, reach));
  const last = above.pop() ?? "";
  const usual = new Set([...above.slice(-linesCompared), ...below.slice(0, linesCompared)].map(shapeOf));
  const oddness = (separator: Separator): number =>
    sumOf((last + separator + first).split("\n"), (line) => oddnessOf(line, usual));
  const possible = possibleBetween(before, after);
  const least = Math.min(...possible.map(oddness));
  const mayBeOneWord = /^(?:[\d.]\d|\p{L}{2})$/u.test(last.slice(-1) + first.charAt(0));

  function isBelievable(separator: Separator): boolean {
    // Marks for bold are dropped after the cut, so a length can mislead, and a much better reading counts.
    if (!possible.includes(separator)) return oddness(separator) <= least - 1;
    // Two lines that each hold half of an order may be two people's, however well they would fit together.
    if (separator === "\n" && !mayBeOneWord) return true;
    // When nothing reads well the line itself may be faulty, and must not be mended by accident.
    return oddness(separator) === least || (separator === "" && least >= 1);
  }
  return (["\n", " ", ""] as const).filter(isBelievable).sort((a, b) => oddness(a) - oddness(b));
}

/** Whether a part ends at the limit, or where an iPhone would cut `1.5GB`. */
export function mayEndInsideLine(part: string): boolean {
  return part.length >= maxMessageLength - (/\d\.$/.test(part) ? "125GB".length : 1);
}

/** The apps cut at a line break, at the last space that fits, after a full stop, or at the limit itself. */
function possibleBetween(before: string, after: string): Separator[] {
  const room = maxMessageLength - before.length;
  if (room <= 0 || before.endsWith(".")) return ["\n", " ", ""];
  return room <= after.search(/\s|$/) + 1 ? ["\n", " "] : ["\n"];
}

/**
 * 1 or more if a line's numbers and sizes are laid out as no neighbour's are. Each letter of an unknown
 * word adds a fraction, so that `Tele` and `cel` read worse than `Telecel`.
 */
function oddnessOf(line: string, usual: Set<string>): number {
  const shape = shapeOf(line);
  const count = (mark: string): number => shape.split(mark).length - 1;
  const layout = shape === "" || usual.has(shape) ? 0 : 1 + Math.abs(count("P") - count("S")) + count("X");
  return layout + scanLine(line).words.join("").length / (4 * reach);
}

/** `P` for each phone number, `S` for each size and `X` for each broken number. */
function shapeOf(line: string): string {
  const marks = scanLine(line).mentions.map((one) => (one.kind === "size" ? "S" : one.phone.ok ? "P" : "X"));
  return marks.sort().join("");
}
