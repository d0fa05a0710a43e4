import { parsePhone } from "#values/phone";
import { invalid } from "#values/result";
import type { Token } from "./tokens";

/** Ways to write a phone number, most certain first. They match groups of digits separated by one space. */
const phonePatterns = [
  // With its zero or country code. `024000001 5` is a digit short with a size after it, and not 0240000015.
  /(?:0|(?:00 ?)?233 ?0?) ?[25](?: ?\d){8}(?<! \d|\d{5} \d\d)/,
  // Without the zero, as a spreadsheet leaves it.
  /[25]\d{8}|[25]\d \d{3} \d{4}|[25]\d\d \d{3} \d{3}/,
  // Mistyped: too many digits for a size, or the start of a phone number.
  /\d{7,}(?: \d{3,})?|\d{3,6}(?:(?: \d\d?){0,2} \d{3,}){1,4}(?<=(?:\d ?){7})|0[25](?:\d+|(?: \d\d){2,4})/,
].map(({ source }) => new RegExp(String.raw`(?<!\S)(?:${source})(?!\S)`, "g"));

/** The phone numbers and bare numbers in a run of digits. */
export function readDigits(run: string): Token[] {
  if (/^\d\d?$/.test(run)) return [bareNumber(run)];
  const tokens = splitGroups((run.match(/(?<![\d.])\d{1,3}\.\d\d?(?!\.?\d)|\d+/g) ?? []).join(" "), 0);
  // `@233240000099` mentions a member of the group.
  return run.startsWith("@") ? tokens.slice(1) : tokens;
}

function splitGroups(groups: string, rank: number): Token[] {
  const pattern = phonePatterns[rank];
  if (!pattern || !groups) return (groups.match(/\S+/g) ?? []).map(bareNumber);
  // Each match is wrapped in bars, so that after the split the matches are at the odd indexes.
  return groups
    .replace(pattern, "|$&|")
    .split("|")
    .flatMap((text, place): Token | Token[] => {
      if (place % 2 === 0) return splitGroups(text, rank + 1);
      const phone = parsePhone(text, "receiver");
      const unclear = `It is not clear where the phone number in "${text.slice(0, 30)}" ends.`;
      return { kind: "phone", text, phone: phone.ok && rank === 2 ? invalid("receiver", unclear) : phone };
    });
}

function bareNumber(text: string): Token {
  return { kind: "size", text, size: { amount: Number(text), unit: null } };
}
