// A guest has no account. A long secret token, which is the last part of the tracking link, opens one purchase.
import { eq, type SQL, sql } from "drizzle-orm";
import {
  cleanReference,
  type Database,
  hashToken,
  newReference,
  type Read,
  read,
  type Shop,
} from "#domain/kernel";
import { leadingPromptOf, type Prompt, promptsOf } from "#domain/selling/checkout";
import { guestAccountId } from "#values/guests";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { guestCheckouts } from "./tables";

export type GuestCheckout = typeof guestCheckouts.$inferSelect;

export interface FoundCheckout {
  checkout: GuestCheckout;
  /** Oldest first. */
  prompts: Prompt[];
  /** The one that has the order, or else one that was charged, or else the latest. */
  payment: Prompt;
}

export const noSuchCheckout: Refusal = refuse(
  "not_found",
  "There is no order at this link. Check that you have the whole link.",
);

/** Over 150 bits, in capitals and digits, which no chat app reformats and which can be typed from an SMS. */
export function newGuestToken({ random }: Shop): string {
  return newReference(random, 32);
}

export async function findGuestCheckout({ db }: Shop, token: string): Promise<Result<FoundCheckout>> {
  return toFoundCheckout(await read(db, checkoutReads(db, hasToken(token))));
}

export function hasToken(token: string): SQL {
  return eq(guestCheckouts.tokenHash, hashToken(cleanReference(token)));
}

export function checkoutReads(
  db: Database,
  where: SQL,
): { checkout: Read<GuestCheckout[]>; prompts: Read<Prompt[]> } {
  return {
    checkout: db.select().from(guestCheckouts).where(where),
    prompts: promptsOf(db, guestAccountId, columnOfCheckout("id", where)),
  };
}

/** A subquery, so that all that belongs to a checkout is read in the same round trip as the checkout. */
export function columnOfCheckout(name: "id" | "storeId", where: SQL): SQL {
  return sql`(select ${guestCheckouts[name]} from ${guestCheckouts} where ${where})`;
}

export function toFoundCheckout({
  checkout: [checkout],
  prompts,
}: {
  checkout: GuestCheckout[];
  prompts: Prompt[];
}): Result<FoundCheckout> {
  return checkout ? ok({ checkout, prompts, payment: leadingPromptOf(prompts) }) : noSuchCheckout;
}
