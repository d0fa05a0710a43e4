import {
  connectedSuppliers,
  type SupplierName,
  supplierLabel,
  supplierOf,
} from "#domain/fulfilment/suppliers";
import { auditWrite, commit, read, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { invalid, ok, type Result } from "#values/result";
import { type LearnedLimit, nothingLearned } from "./allowance";
import { type Limits, maxCallsAMinute, maxCallsInFlight, paceSetting } from "./limits";

export type PaceLimits = Limits & LearnedLimit;

/** Has an entry for each connected supplier. */
export async function getPaceLimits(
  shop: Shop,
  admin: User,
): Promise<Result<Partial<Record<SupplierName, PaceLimits>>>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const names = connectedSuppliers(shop);
  const rows = await read(db, Object.fromEntries(names.map((name) => [name, paceSetting(name).query(db)])));
  return ok(Object.fromEntries(names.map((name) => [name, paceSetting(name).from(rows[name] ?? [])])));
}

/** Empty calls a minute mean no limit. Saving forgets what the supplier's 429s taught, since the owner may know better. */
export async function setPaceLimits(
  shop: Shop,
  admin: User,
  name: SupplierName,
  typed: Record<keyof Limits, string>,
): Promise<Result<Limits>> {
  if (!isAdmin(admin)) return adminsOnly;
  if (!supplierOf(shop, name)) return invalid("supplier", "That supplier is not connected to this shop.");
  const callsInFlight = parseCount(typed.callsInFlight, maxCallsInFlight);
  if (!callsInFlight) return invalid("callsInFlight", `Enter a whole number from 1 to ${maxCallsInFlight}.`);
  const callsAMinute =
    typed.callsAMinute.trim() === "" ? null : parseCount(typed.callsAMinute, maxCallsAMinute);
  if (callsAMinute === undefined)
    return invalid("callsAMinute", `Enter a whole number from 1 to ${maxCallsAMinute}, or leave it empty.`);
  const limits = { callsInFlight, callsAMinute };
  const rate = callsAMinute === null ? "no limit a minute" : `${callsAMinute} a minute`;
  await commit(shop.db, [
    paceSetting(name).change(shop.db, { ...limits, ...nothingLearned }),
    auditWrite(
      shop,
      admin.id,
      `set calls to ${supplierLabel(shop, name)} to ${callsInFlight} at once, and ${rate}`,
    ),
  ]);
  await shop.live.tellAdmins(["suppliersUpdated"]);
  return ok(limits);
}

function parseCount(typed: string, max: number): number | undefined {
  const count = /^\d+$/.test(typed.trim()) ? Number(typed) : 0;
  return count >= 1 && count <= max ? count : undefined;
}
