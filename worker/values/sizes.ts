/** Networks sell by the thousand: 1GB is 1000MB on every price list. */
export const mbPerGb = 1000;

/** The size in MB that an offer's text starts with (`2GB`, `500 MB`, `1.5gb Weekly`), if any. */
export function sizeOfOffer(offer: string): number | null {
  const [, amount, unit] = /^(\d{1,6}(?:\.\d{1,3})?) ?(gb|mb)\b/i.exec(offer) ?? [];
  if (!amount || !unit) return null;
  return Math.round(Number(amount) * (unit.toLowerCase() === "gb" ? mbPerGb : 1)) || null;
}

/** A key that is equal for two spellings of the same offer. */
export function offerKey(offer: string): string {
  return offer.toLowerCase().replace(/\s/g, "");
}
