import type { Result } from "#values/result";
import { type Size, type Token, tokenize } from "../order-lists/tokens";
import { combine, type Verdict, verdictOf } from "./verdict";

/** Numbers that stand together on a line. They have a verdict if that line gives them one of their own. */
export interface Group {
  numbers: { typed: string; phone: Result<string>; sizes: Size[] }[];
  verdict?: Verdict | undefined;
}

/** A clause that may speak for other lines. A heading points down, and any other remark may point up. */
export interface Remark {
  verdict: Verdict;
  isHeading: boolean;
  /** The most numbers that it can speak for, as in "Failed (2)". */
  count: number;
}

export type Part = Group | Remark;

const clauseEnd = /(?<=[,;.]) | (?=(?:except|but|apart)\b)/;
const pointsDown = /:(?: \d+| none| nil)?$|\b(?:below|following|rest|others|else|except|apart)\b|^but$/;

/** Adds a line's groups and remarks to those of the lines above it. */
export function addLine(parts: Part[], line: string): Part[] {
  // `~` ends what is struck through, which puts it in doubt.
  const tokens = tokenize(line.replace(/(?<=\d|gb)~/gi, " ? "));
  const numbers = numbersOf(tokens);
  // What stands before each number, and then what stands after the last.
  const gaps = tokens.map(wordOf).join(" ").split("PHONE");
  // In "Failed 024… delivered 024…", each word is about the number after it.
  const isHeaded = verdictOf(gaps[0] ?? "") !== undefined && verdictOf(gaps.at(-1) ?? "") === undefined;
  let group: Group | undefined;
  let heading: Verdict | undefined;
  for (const [place, gap] of gaps.entries()) {
    const number = numbers[place];
    for (const clause of gap.trim().split(clauseEnd)) {
      const verdict = verdictOf(clause, parts.at(-1)?.verdict);
      if (!verdict) continue;
      const isHeading = pointsDown.test(clause) || (isHeaded && !/[,;.]$/.test(clause));
      if (group && !isHeading) {
        group.verdict = heading && heading !== verdict ? "unclear" : combine(group.verdict, verdict);
        continue;
      }
      const count = Number(/\d+/.exec(clause.replace(/^one\b/, "1"))?.[0] ?? Infinity);
      parts.push({ verdict, count, isHeading: isHeading || numbers.length > 0 || count < Infinity });
      // Neither a finished sentence nor what may be a name is a heading for the numbers after it.
      heading =
        clause.endsWith(".") || (verdict === "unknown" && !clause.endsWith(":")) ? undefined : verdict;
      group = undefined;
    }
    if (number && group && !group.verdict) group.numbers.push(number);
    else if (number) {
      group = { numbers: [number] };
      parts.push(group);
    }
  }
  // In "❌ 024…", the mark is a bullet and speaks for no other line.
  const isBullet = heading === "failed" && group && !/[\p{L}:]/u.test(gaps.slice(0, -1).join(""));
  if (isBullet) parts.push({ verdict: "unknown", count: Infinity, isHeading: true });
  return parts;
}

/** A size belongs to the number before it, or to the only number on its line. */
function numbersOf(tokens: Token[]): Group["numbers"] {
  const numbers: Group["numbers"] = [];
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

/** Sizes, prices and networks say nothing of an outcome. A bare number stays, since it may be a count. */
function wordOf(token: Token): string {
  if (token.kind === "phone") return "PHONE";
  const isBare = token.kind === "size" && token.size.unit === null;
  return isBare || token.kind === "word" || token.kind === "mark" ? token.text.toLowerCase() : "-";
}
