// A ticket is signed proof of a right password, so that the page asking for the code need not hold that.

import { isSecret, type Shop } from "#domain/kernel";
import { minuteMs } from "#values/dates";

/** Time to find the phone, or the recovery codes. */
export const ticketLifeMs = 10 * minuteMs;

/** It is signed over the password's hash, so a new password voids it. */
export function newTicket(shop: Shop, userId: string, passwordHash: string): string {
  return signed(shop, userId, shop.now() + ticketLifeMs, passwordHash);
}

/** The user id that the ticket claims. It is not to be trusted until `isValidTicket` has passed. */
export function ticketHolder(ticket: string): string {
  return ticket.split(".")[0] ?? "";
}

export function isValidTicket(shop: Shop, ticket: string, passwordHash: string): boolean {
  const expiresAt = Number(ticket.split(".")[1]);
  return (
    shop.now() < expiresAt && isSecret(ticket, signed(shop, ticketHolder(ticket), expiresAt, passwordHash))
  );
}

function signed(shop: Shop, userId: string, expiresAt: number, passwordHash: string): string {
  const claim = `${userId}.${expiresAt}`;
  return `${claim}.${shop.vault.fingerprint(`sign-in ticket ${claim} ${passwordHash}`)}`;
}
