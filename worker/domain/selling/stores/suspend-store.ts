import { and, eq, sql } from "drizzle-orm";
import { auditWriteIfChanged, commit, type Shop, withRetries } from "#domain/kernel";
import { freezeEarningsWrites } from "#domain/money/earnings";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { ok, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { type Store, storeById } from "./store";
import { stores } from "./tables";

/** Stops the store's sales and freezes its agent's earnings. She sees the reason. Orders already paid for go on. */
export async function suspendStore(
  shop: Shop,
  admin: User,
  id: string,
  typedReason: string | undefined,
): Promise<Result<Store>> {
  if (!isAdmin(admin)) return adminsOnly;
  const reason = parseReason(typedReason, { required: true });
  return reason.ok ? setSuspension(shop, admin, id, reason.value) : reason;
}

export async function restoreStore(shop: Shop, admin: User, id: string): Promise<Result<Store>> {
  return isAdmin(admin) ? setSuspension(shop, admin, id, null) : adminsOnly;
}

async function setSuspension(
  shop: Shop,
  admin: User,
  id: string,
  suspendedReason: string | null,
): Promise<Result<Store>> {
  const { db } = shop;
  const [store] = await storeById(db, id);
  if (!store) return refuse("not_found", "There is no such store.");
  const isSuspended = suspendedReason !== null;
  const action = isSuspended
    ? `suspended the store "${store.name}": ${suspendedReason}`
    : `restored the store "${store.name}"`;
  const differs = sql`${stores.suspendedReason} is not ${suspendedReason}`;
  const writes = [
    db
      .update(stores)
      .set({ suspendedReason })
      .where(and(eq(stores.id, id), differs)),
    auditWriteIfChanged(shop, admin.id, action, id),
    ...freezeEarningsWrites(id, isSuspended),
  ];
  await withRetries(shop, () => commit(db, writes));
  return ok({ ...store, suspendedReason });
}
