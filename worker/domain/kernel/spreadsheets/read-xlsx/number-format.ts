import { dayMs } from "#values/dates";

/** What a cell's format adds to the meaning of its number. */
export interface NumberFormat {
  kind: "number" | "date" | "time";
  /** The words around the digits, such as `GH₵` or `GB`. */
  before: string;
  after: string;
  /** Pads with zeros, which is how a format restores a phone number's leading zero. */
  minDigits: number;
}

const plain: NumberFormat = { kind: "number", before: "", after: "", minDigits: 0 };
/** The formats that a file may name without spelling them out (ECMA-376, 18.8.30). */
const builtInDates = [14, 15, 16, 17, 22];
const builtInTimes = [18, 19, 20, 21, 45, 46, 47];
/** Quoted words, an escaped character, a bracket, padding, or any one character. */
const token = /"[^"]*"|\\.|\[[^\]]*\]|[_*].|General|./giu;
const placeholder = /^(?:[0#?]|General)$/i;

export function numberFormat(id: number, code: string | undefined): NumberFormat {
  if (code === undefined)
    return {
      ...plain,
      kind: builtInDates.includes(id) ? "date" : builtInTimes.includes(id) ? "time" : "number",
    };
  const all: string[] = code.match(token) ?? [];
  // The first section is for positive numbers.
  const tokens = all.slice(0, [...all, ";"].indexOf(";"));
  const [first, last] = [tokens.findIndex(isDigits), tokens.findLastIndex(isDigits)];
  if (tokens.some((one) => /^(?:[hs]|\[[hms]+\])$/i.test(one)) && !tokens.some((one) => /^[dy]$/i.test(one)))
    return { ...plain, kind: "time" };
  if (tokens.some((one) => /^[dmy]$/i.test(one))) return { ...plain, kind: "date" };
  // With a condition or a scale, as in `0,"GB"`, the words do not describe the stored number.
  if (first < 0 || tokens[last + 1] === "," || tokens.some((one) => /^\[[<>=]/.test(one))) return plain;
  const whole = tokens.slice(0, [...tokens, "."].indexOf("."));
  return {
    kind: "number",
    before: wordsOf(tokens.slice(0, first)),
    after: wordsOf(tokens.slice(last + 1)),
    minDigits: Math.min(whole.filter((one) => one === "0").length, 15),
  };
}

/**
 * A number with its format's words and leading zeros. It is never rounded as the format would, because
 * 1.5 GB must not become 2 GB, nor a balance lose its pesewas. A date is written the same in every locale.
 */
export function formatNumber(stored: string, format: NumberFormat, dayZeroMs: number): string {
  // A spreadsheet shows 15 digits, which hides floating-point error such as 12.100000000000001.
  const value = stored.length > 15 ? Number(Number(stored).toPrecision(15)) : Number(stored);
  if (!Number.isFinite(value)) return stored;
  if (value < 0) return String(value);
  const { kind, before, after, minDigits } = format;
  // 2,958,465 is the last day of 9999. A phone number in a date's format is past it.
  if (kind === "number" || value > 2_958_465) return before + String(value).padStart(minDigits, "0") + after;
  const moment = new Date(dayZeroMs + Math.round(value * dayMs)).toISOString();
  return kind === "date" ? moment.slice(0, 10) : moment.slice(11, 16);
}

function isDigits(one: string): boolean {
  return placeholder.test(one);
}

/** Colours, padding, brackets and a spreadsheet's default `$` say nothing about the number. */
function wordsOf(tokens: string[]): string {
  return tokens
    .map((one) => one.replace(/^\[\$([^\]-]*).*|^[[_*].*/u, "$1"))
    .join("")
    .replace(/[^\p{L}\d +₵¢]/gu, "");
}
