import { startOfDay } from "./dates";
import { invalid, ok, type Result } from "./result";
import { cleanLine } from "./text";

/**
 * Reads a Ghana Card number in any spelling as `GHA-123456789-0`. Only its shape is checked:
 * the rule for the last character is not published, and foreign residents have other letters.
 */
export function parseGhanaCard(typed: string): Result<string> {
  const text = cleanLine(typed)
    .normalize("NFKC")
    .replace(/[\s./_\u2212\p{Pd}]/gu, "")
    .toUpperCase();
  if (text === "") return invalid("card", "Ghana Card is required.");
  const parts = /^([A-Z]{3})(\d{9})([0-9A-Z])$/.exec(text);
  if (!parts) {
    return invalid(
      "card",
      "A Ghana Card number has three letters, nine digits and one more character, such as GHA-000000000-0.",
    );
  }
  return ok(parts.slice(1).join("-"));
}

/** `GHA-•••••••89-0`: enough to tell two cards apart. */
export function maskGhanaCard(card: string): string {
  return `${card.slice(0, 4)}•••••••${card.slice(-4)}`;
}

/** Reads `1990-03-25` or day/month/year as `1990-03-25`. */
export function parseBirthDate(typed: string, now: number): Result<string> {
  const text = cleanLine(typed).normalize("NFKC");
  if (text === "") return invalid("dob", "Date of Birth is required.");
  const parts = text.replace(/T[\d:.]+Z?$/, "").split(/[\s./\p{Pd}]+/u);
  if (parts[0]?.length !== 4) parts.reverse();
  const day = parts.map((part) => part.padStart(2, "0")).join("-");
  const at = /^\d{4}-\d\d-\d\d$/.test(day) ? startOfDay(day) : undefined;
  if (at === undefined || day < "1900") {
    return invalid("dob", "Give a real date of birth as day/month/year, such as 25/03/1990.");
  }
  return at > now ? invalid("dob", "A date of birth cannot be in the future.") : ok(day);
}

/** How long a card number and birth date are kept after their order ends: enough to settle a dispute. */
export const identityKeptDays = 30;

/** How long a browser keeps a registration's details: time to pay, but not to leave the phone unattended. */
export const afaDraftMinutes = 30;
