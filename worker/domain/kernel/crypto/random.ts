/** Returns `length` unpredictable bytes. */
export type Random = (length: number) => Uint8Array;

export const secureRandom: Random = (length) => crypto.getRandomValues(new Uint8Array(length));

// No 0, 1, I, L, O or U: nothing that is misread on a small screen or misheard on a call.
const digits = "23456789";
const letters = "ABCDEFGHJKMNPQRSTVWXYZ";

/** An id that people never read: 24 hex digits. */
export function newId(random: Random): string {
  return Buffer.from(random(12)).toString("hex");
}

/** A secret for a session or a link: 256 bits, safe in an address and a cookie. */
export function newToken(random: Random): string {
  return Buffer.from(random(32)).toString("base64url");
}

/**
 * A reference to read aloud. It starts with a letter and a digit, so that it is never
 * a word, a phone number or something that a spreadsheet turns into a number.
 */
export function newReference(random: Random, length = 10): string {
  const alphabets = [letters, digits];
  return Array.from(random(length), (byte, place) => {
    const alphabet = alphabets[place] ?? digits + letters;
    return alphabet[byte % alphabet.length];
  }).join("");
}

/** Normalizes a reference that someone typed or dictated. */
export function cleanReference(typed: string): string {
  return typed.replace(/[\s#\p{Pd}\p{Cf}]/gu, "").toUpperCase();
}
