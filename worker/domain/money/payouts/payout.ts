import { eq, getTableColumns, type SQL } from "drizzle-orm";
import { cleanReference, type Database, type Keyset, type Read, type Shop } from "#domain/kernel";
import { users } from "#domain/people/accounts";
import { describePayout, type PayoutStatus } from "#values/payouts";
import { ok, type Result, refuse } from "#values/result";
import { payouts } from "./tables";

export type Payout = typeof payouts.$inferSelect & { username: string; userPhone: string };

/** What an agent sees. It has no payee's name, so that asking for payouts cannot be used to look strangers up. */
export type OwnPayout = Pick<
  Payout,
  "id" | "reference" | "amountPesewas" | "phone" | "network" | "reason" | "createdAt"
> & { status: Exclude<PayoutStatus, "awaiting_code"> };

export function payoutsWhere(
  db: Database,
  where: SQL | undefined,
  page?: Pick<Keyset, "orderBy" | "limit">,
): Read<Payout[]> {
  const all = db
    .select({ ...getTableColumns(payouts), username: users.username, userPhone: users.phone })
    .from(payouts)
    .innerJoin(users, eq(users.id, payouts.userId))
    .where(where);
  return page ? all.orderBy(...page.orderBy).limit(page.limit) : all;
}

export function payoutByReference(db: Database, reference: string): Read<Payout[]> {
  return payoutsWhere(db, eq(payouts.reference, reference));
}

export const noSuchPayout = refuse("not_found", "There is no such payout.");

/** It checks no permission. */
export async function findPayout({ db }: Shop, typedReference: string): Promise<Result<Payout>> {
  const [payout] = await payoutByReference(db, cleanReference(typedReference));
  return payout ? ok(payout) : noSuchPayout;
}

export function toOwnPayout(payout: Payout): OwnPayout {
  const { id, reference, amountPesewas, phone, network, reason, createdAt } = payout;
  // The code is the shop's own business.
  const status = payout.status === "awaiting_code" ? "sending" : payout.status;
  return { id, reference, amountPesewas, phone, network, reason, createdAt, status };
}

/** How the audit log names a payout. */
export function auditNameOf(payout: Payout): string {
  return `payout ${payout.reference} of ${describePayout(payout)}`;
}

const transferPrefix = "cedi-payout-";

/**
 * A payout has one reference at Paystack, however often it is approved or sent. Paystack refuses a second transfer
 * under it, so no retry or restore can pay it twice. It must be in lower case, and have 16 characters or more.
 */
export function transferReferenceOf({ reference }: Pick<Payout, "reference">): string {
  return transferPrefix + reference.toLowerCase();
}

/** Null for a transfer that is not a payout's, such as one that the owner made in Paystack's dashboard. */
export function payoutReferenceOf(transferReference: string): string | null {
  return transferReference.startsWith(transferPrefix)
    ? transferReference.slice(transferPrefix.length).toUpperCase()
    : null;
}
