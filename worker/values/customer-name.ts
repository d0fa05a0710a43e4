import { cleanLine } from "./text";

/** Room for a title and three long names. */
export const maxCustomerNameLength = 60;

/**
 * A customer's name as an order keeps it, or undefined if it has no letter. A long one is cut short, since a
 * name is only a note and must never stop a purchase.
 */
export function cleanCustomerName(typed: string | null | undefined): string | undefined {
  if (!typed) return undefined;
  const name = cleanLine(cleanLine(typed).slice(0, maxCustomerNameLength));
  return /\p{L}/u.test(name) ? name : undefined;
}
