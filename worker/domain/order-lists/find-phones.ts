import { parsePhone } from "#values/phone";
import { invalid, type Result } from "#values/result";

export interface FoundPhone {
  at: number;
  end: number;
  typed: string;
  phone: Result<string>;
}

type Group = { at: number; end: number; digits: string };

/** Digits that belong together: split by a space, dot, hyphen or bracket, but not by a comma or " - ". */
const run = /\d+(?:(?:[ .-]| ?\(|\) ?)\d+)*/g;
/** After a plus. Part of Nigeria's +234 803 000 0011 would pass for a number that has lost its zero. */
const foreign = /^(?!233|0|[25]\d{8}\b)(?:\d\D{0,2}){10}/;
/** Fewer digits than this are not an attempt at a phone number. */
const fewestDigits = 7;
const mostGroups = 7;

/** Each phone number in a line, and each run of digits that was meant as one but is not. */
export function findPhones(text: string): FoundPhone[] {
  return [...text.matchAll(run)].flatMap((match) => {
    if (text[match.index - 1] === "+" && foreign.test(match[0])) {
      const phone = invalid("receiver", `+${match[0].slice(0, 30)} is not a number in Ghana.`);
      return { at: match.index, end: match.index + match[0].length, typed: match[0], phone };
    }
    const groups = [...match[0].matchAll(/\d+/g)].map(({ 0: digits, index }) => ({
      at: match.index + index,
      end: match.index + index + digits.length,
      digits,
    }));
    // A number with its zero or country code is surer than one without, so it is looked for first.
    return split(groups, isWhole, (rest) => split(rest, lacksZero, mistyped)).map((found) => {
      const typed = text.slice(found[0]?.at, found.at(-1)?.end);
      return { at: found[0]?.at ?? 0, end: found.at(-1)?.end ?? 0, typed, phone: phoneOf(found, typed) };
    });
  });
}

function split(
  groups: Group[],
  fits: (parts: string[]) => boolean,
  inRest: (rest: Group[]) => Group[][],
): Group[][] {
  const found: Group[][] = [];
  let restFrom = 0;
  for (let first = 0; first < groups.length; first++) {
    const parts = groups.slice(first, first + mostGroups).map(({ digits }) => digits);
    const count = parts.findIndex((_, last) => fits(parts.slice(0, last + 1))) + 1;
    if (count === 0) continue;
    found.push(...inRest(groups.slice(restFrom, first)), groups.slice(first, first + count));
    restFrom = first + count;
    first = restFrom - 1;
  }
  return found.concat(inRest(groups.slice(restFrom)));
}

/** `024000001 5` is a digit short with a size after it, and never the number 0240000015. */
function isWhole(parts: string[]): boolean {
  if (!/^(?:0|(?:00)?2330?)[25]\d{8}$/.test(parts.join(""))) return false;
  const last = parts.at(-1)?.length ?? 0;
  const isLopsided = last === 2 && (parts.at(-2)?.length ?? 0) > 4;
  return last > 1 && !isLopsided;
}

/** As a spreadsheet leaves it. */
function lacksZero(parts: string[]): boolean {
  return /^[25]\d{8}$|^[25]\d \d{3} \d{4}$|^[25]\d\d \d{3} \d{3}$/.test(parts.join(" "));
}

/** The groups without a size before or after them, if enough digits are left. */
function mistyped(groups: Group[]): Group[][] {
  const isLong = ({ digits }: Group): boolean => digits.length > 2;
  const long = groups.slice(Math.max(groups.findIndex(isLong), 0), groups.findLastIndex(isLong) + 1);
  const count = (some: Group[]): number => some.reduce((sum, { digits }) => sum + digits.length, 0);
  if (count(long) >= fewestDigits) return [long];
  return count(groups) >= fewestDigits && groups[0]?.digits.startsWith("0") ? [groups] : [];
}

function phoneOf(groups: Group[], typed: string): Result<string> {
  const parts = groups.map(({ digits }) => digits);
  const phone = parsePhone(parts.join(""), "receiver");
  if (!phone.ok || isWhole(parts) || lacksZero(parts)) return phone;
  return invalid("receiver", `It is not clear where the phone number in "${typed.slice(0, 30)}" ends.`);
}
