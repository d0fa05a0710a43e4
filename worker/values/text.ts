import { invalid, ok, type Result } from "./result";

/** Control characters, lone surrogates, and the invisible marks that ride along with a paste. */
const invisible = /[^\P{Cc}\s]|[\p{Cs}\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;

/** Caps the accents on one letter at 30. No script uses more, and normalizing them takes quadratic time. */
const heapedAccents = /(\p{M}{30})\p{M}+/gu;

/** Text as one line: no invisible marks, single spaces, none at either end. */
export function cleanLine(text: string): string {
  return text
    .replace(invisible, "")
    .replace(heapedAccents, "$1")
    .normalize("NFC")
    .replace(/\s+/g, " ")
    .trim();
}

/** As `cleanLine`, keeping the line breaks. */
function cleanLines(text: string): string {
  return text
    .split(/\r\n|\r|\n/)
    .map(cleanLine)
    .join("\n")
    .trim();
}

export interface TextRule {
  field: string;
  label: string;
  maxLength: number;
  optional?: boolean;
  multiline?: boolean;
}

export function parseText(typed: string | undefined, rule: TextRule): Result<string> {
  const text = (rule.multiline ? cleanLines : cleanLine)(typed ?? "");
  if (text === "" && !rule.optional) return invalid(rule.field, `${rule.label} is required.`);
  if (text.length > rule.maxLength) {
    return invalid(rule.field, `${rule.label} can have at most ${rule.maxLength} characters.`);
  }
  return ok(text);
}

/** The reason that an admin gives for a rejection, a refund or an adjustment. */
export function parseReason(typed: string | undefined, { required = false } = {}): Result<string> {
  return parseText(typed, { field: "reason", label: "A reason", maxLength: 300, optional: !required });
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
