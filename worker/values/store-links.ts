import { invalid, ok, type Result } from "./result";
import { cleanLine } from "./text";

const minSlugLength = 3;
/** Short enough to read aloud, and to keep a QR code coarse enough for a cheap camera. */
export const maxSlugLength = 40;

/** Links that would pass for the shop itself, a network or the payment service. */
const reserved = new Set(
  `admin airtel airteltigo api buy help home login momo mtn null official paystack prices register
   settings signin store stores support telecel tigo track undefined vodafone www`.split(/\s+/),
);

/** Letters of Ghanaian languages that have no accent to drop. */
const plainLetters: Record<string, string> = { ɛ: "e", ɔ: "o", ŋ: "n", ɖ: "d", ƒ: "f", ɣ: "g", ʋ: "v" };

export function storePath(slug: string): string {
  return `/s/${slug}`;
}

/** Reads the last part of a store's link, forgiving capitals, spaces, accents and a pasted whole link. */
export function parseSlug(typed: string): Result<string> {
  const slug = normalizeSlug(typed);
  if (/[^a-z\d-]/.test(slug))
    return invalid("slug", "A link can have only the letters a to z, digits and hyphens, such as ama-data.");
  if (slug.length < minSlugLength || slug.length > maxSlugLength)
    return invalid("slug", `A link needs from ${minSlugLength} to ${maxSlugLength} letters or digits.`);
  if (reserved.has(slug.replaceAll("-", "")))
    return invalid("slug", `The link "${slug}" is reserved. Add your own name to it.`);
  return ok(slug);
}

/** A link made from a store's name: "Ama's Data & More" gives `amas-data-more`. */
export function suggestSlug(name: string): string {
  const whole = hyphenate(toPlainLetters(name).replace(/[^a-z\d]/g, " "));
  if (whole.length <= maxSlugLength) return whole;
  const lastWordEnd = whole.lastIndexOf("-", maxSlugLength);
  return whole.slice(0, lastWordEnd < minSlugLength ? maxSlugLength : lastWordEnd);
}

/** The one spelling under which a link is stored and looked up. */
export function normalizeSlug(typed: string): string {
  return hyphenate(toPlainLetters(typed).replace(/^(?:\S*\/)?s\/|\/$/g, ""));
}

function toPlainLetters(text: string): string {
  return cleanLine(text)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[ɛɔŋɖƒɣʋ]/g, (letter) => plainLetters[letter] ?? letter);
}

function hyphenate(text: string): string {
  return text.replace(/[\s_\p{Pd}]+/gu, "-").replace(/^-|-$/g, "");
}
