// Telegram trims whitespace where it splits a paste, so the separator between two parts must be inferred.
import { scanLine } from "#domain/selling/order-lists";
import { maxMessageLength } from "./pastes";

type Whitespace = { spaces: string[]; breaks: string[] };

/** Enough lines on each side of a cut to show how the list is laid out. */
const linesCompared = 20;
/** Characters compared on each line. It is longer than an order, and bounds the work on very long lines. */
const maxLineCompared = 200;

/**
 * Every separator that may have stood between two parts, likeliest first. One that the lengths allow is ruled
 * out only if it gives a line a layout that no nearby line has, while another separator does not.
 */
export function separatorsBetween(before: string, after: string): string[] {
  const above = before.split("\n").map((line) => line.slice(-maxLineCompared));
  const [first = "", ...below] = after.split("\n").map((line) => line.slice(0, maxLineCompared));
  const last = above.pop() ?? "";
  const usual = new Set(["", ...above.slice(-linesCompared), ...below.slice(0, linesCompared)].map(layoutOf));
  const fits = (separator: string): boolean =>
    (last + separator + first).split("\n").every((line) => usual.has(layoutOf(line)));

  const { spaces, breaks } = whitespaceBetween(before, after);
  const possible = possibleBetween(before, after, { spaces, breaks });
  const fitting = possible.filter(fits);
  // Telegram drops bold markers after splitting, so the lengths can mislead.
  if (fitting.length === 0) return [...new Set([...[...spaces, ""].filter(fits), ...possible])];

  // Layout says nothing about a cut in or after a word, as in `can` and `cel`, unless the pieces spell a network.
  const [stem = "", ending = ""] = [/\p{L}*$/u.exec(last)?.[0], /^\p{L}*/u.exec(first)?.[0]];
  if (possible.includes("") && stem && (ending || scanLine(last).words.at(-1) === stem))
    return ending && scanLine(stem + ending).networks.length > 0 ? [""] : possible;
  // Nor does it about a cut after punctuation, such as the `~` that strikes out what follows it.
  if (possible.includes("") && /[^\p{L}\d.]$/u.test(last)) return [...new Set([...fitting, ...possible])];
  // Two lines that each hold half of an order may be two people's, however well they would fit together.
  const mayBeOneNumber = /[\d.]$/.test(last) && /^\d/.test(first);
  return mayBeOneNumber ? fitting : [...new Set([...fitting, ...breaks])];
}

/** Whether a part ends at the limit, or where an iPhone would cut `1.5GB`. */
export function mayEndInsideLine(part: string): boolean {
  return part.length >= maxMessageLength - (/\d\.$/.test(part) ? "125GB".length : 1);
}

/**
 * The whitespace that would join the two sides on one line (`spaces`) or put them on two (`breaks`). A row
 * from a spreadsheet gets back its trimmed tabs.
 */
function whitespaceBetween(before: string, after: string): Whitespace {
  const above = before.split("\n").slice(-linesCompared);
  const last = above.pop() ?? "";
  const width = Math.max(0, ...above.map(tabsIn));
  const [first = ""] = after.split("\n", 1);
  const missingFrom = (row: string): string => "\t".repeat(Math.max(0, width - tabsIn(row)));
  const [inside, leading] = [missingFrom(last + first), missingFrom(first)];
  const [space, lineBreak] = [inside || " ", `\n${leading}`];
  if (first !== after) return { spaces: [space], breaks: [lineBreak] };
  // The paste's last row may instead have lost empty cells from its end.
  return { spaces: [...new Set([space, space.charAt(0)])], breaks: [...new Set(["\n", lineBreak])] };
}

function tabsIn(line: string): number {
  return line.split("\t").length - 1;
}

/**
 * The separators that the lengths allow. Telegram's apps cut at the limit itself, after a full stop, at a
 * line break, or at the last space that fits.
 */
function possibleBetween(before: string, after: string, { spaces, breaks }: Whitespace): string[] {
  const room = maxMessageLength - before.length;
  if (room <= 0) return ["", ...spaces, ...breaks];
  if (before.endsWith(".")) return [...breaks, ...spaces, ""];
  return room <= after.search(/\s|$/) + 1 ? [...breaks, ...spaces] : breaks;
}

/** A line's layout: the kinds of number in it, in order, such as "phone size". */
function layoutOf(line: string): string {
  const kinds = scanLine(line).mentions.map((one) => {
    if (one.kind === "size") return one.size.unit ? "size" : "bare";
    return one.phone.ok ? "phone" : "broken";
  });
  return kinds.join(" ");
}
