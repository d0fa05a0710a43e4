// A supplier's report often lists the bundles that arrived beside those that did not.

import { type Line, readChat, type Size, type Token, tokenize } from "#domain/selling/order-lists";
import { sumOf } from "#values/money";
import { splitBefore } from "#values/split-before";
import { type Clause, type ReportedNumber, readClause } from "./report-clause";

/**
 * Where a line splits into clauses: before a heading or "the rest", or before a number that follows a
 * finished remark. `N` stands for a phone number.
 */
const newClause = /(?<=[N,;.]) (?=(?!except|apart)\p{L}[^N,;.]*(?:: N|:$|\brest\b))|(?<=\.|N [^N,]+,) (?=N)/u;

/**
 * Reads every phone number in a report, with its reported outcome. A chat is read one sender's turn at a
 * time, so that a heading does not carry over to another sender's messages.
 */
export function readReport(lines: Line[]): ReportedNumber[] {
  const turns = splitBefore(readChat(lines), (line, [top]) => line.message?.sender !== top?.message?.sender)
    .map((turn) => turn.map(({ body }) => body).join("\n"))
    .map((text) => text.split(/\n(?!except)/i).flatMap(clausesOf))
    .filter((clauses) => clauses.length > 0);
  // Numbers alone are a list of failures, and so are numbers with only "these failed" under them.
  const [first, last] = [turns.flat().find(({ verdict }) => verdict), turns.at(-1)?.at(-1)];
  const isBare =
    turns.length === 1 && (!first || (first === last && first.isLoose && first.verdict === "failed"));
  return turns.flatMap(readTurn).map((one) => (isBare ? { ...one, verdict: "failed" } : one));
}

/** A heading applies until the next heading, but the words beside a number override it. */
function readTurn(clauses: Clause[]): ReportedNumber[] {
  const reported: ReportedNumber[] = [];
  let isAfterAllDone = false;
  for (const section of splitBefore(clauses, ({ heading }) => heading !== undefined)) {
    const { heading, isLoose, count = Infinity } = section[0] ?? {};
    const size = sumOf(section, ({ numbers }) => numbers.length);
    // If the first number has no outcome above it, the writer may be putting each outcome under its numbers.
    const opensBare = reported[0] && (reported[0].verdict ?? "unknown") === "unknown";
    const shared = size > count || (isLoose && opensBare && !isAfterAllDone) ? "unclear" : heading;
    for (const { numbers, verdict = shared } of section)
      for (const one of numbers) reported.push({ ...one, verdict });
    isAfterAllDone = heading === "delivered" && size === 0;
  }
  // Closing words such as "all sent now" take back what was said above them.
  const closing = clauses.slice(clauses.findLastIndex(({ numbers }) => numbers.length > 0) + 1);
  const isTakenBack = closing.some(
    ({ isLoose, verdict }) => isLoose && verdict !== "failed" && verdict !== "unknown",
  );
  return reported.map((one) =>
    isTakenBack && one.verdict === "failed" ? { ...one, verdict: "unclear" } : one,
  );
}

function clausesOf(line: string): Clause[] {
  // Text that is struck through (`~…~`) is doubtful, and a comma with no space after it separates cells.
  const tokens = tokenize(line.replace(/(?<=\d|gb)~/gi, " ? ").replace(/(?<=\p{L})[,;](?=\S)/gu, "|"));
  const numbers = numbersOf(tokens);
  const words = tokens.map(wordOf).filter(Boolean).join(" ").replaceAll("+ N", "N");
  return words
    .split(newClause)
    .map((clause) => readClause(clause, numbers))
    .filter(({ numbers, verdict }) => verdict || numbers.length > 0);
}

/** A size belongs to the number before it, or to the only number on its line. */
function numbersOf(tokens: Token[]): ReportedNumber[] {
  const numbers: ReportedNumber[] = [];
  const leading: Size[] = [];
  for (const token of tokens) {
    if (token.kind === "size") (numbers.at(-1)?.sizes ?? leading).push(token.size);
    if (token.kind === "phone") numbers.push({ typed: token.text, phone: token.phone, sizes: [] });
  }
  // A bare number in front is more likely a row's number than a size.
  const stated = leading.filter(({ unit }) => unit !== null);
  if (stated.length === 0) return numbers;
  return numbers.map((one) => ({ ...one, sizes: numbers.length === 1 ? stated : [] }));
}

/** Drops sizes, prices and networks, which say nothing of an outcome. A bare number may be a count. */
function wordOf(token: Token): string {
  if (token.kind === "phone") return "N";
  const isBare = token.kind === "size" && token.size.unit === null;
  return isBare || token.kind === "word" || token.kind === "mark" ? token.text.toLowerCase() : "";
}
