import { and, eq, exists, inArray, isNotNull, lte } from "drizzle-orm";
import { auditWrite, commit, read, type Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { dayMs } from "#values/dates";
import { identityKeptDays } from "#values/identity";
import { ok, type Result, refuse } from "#values/result";
import type { AfaDetails } from "./afa-line";
import { orderNamed } from "./order";
import { afaRegistrations, orders } from "./tables";

/** Decrypts an AFA order's details for an admin. Each view is written to the audit log first. */
export async function revealAfaDetails(shop: Shop, admin: User, name: string): Promise<Result<AfaDetails>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const opened = await openAfaDetails(shop, name);
  if (!opened.ok) return opened;
  const { reference, userId, details } = opened.value;
  await commit(shop.db, [auditWrite(shop, admin.id, `viewed the AFA details of order ${reference}`, userId)]);
  return ok(details);
}

/** For the shop's own work, such as sending the order to a supplier. It checks no permission. */
export async function openAfaDetails(
  { db, vault }: Shop,
  orderName: string,
): Promise<Result<{ reference: string; userId: string; details: AfaDetails }>> {
  const { found } = await read(db, {
    found: db
      .select()
      .from(orders)
      .innerJoin(afaRegistrations, eq(afaRegistrations.orderReference, orders.reference))
      .where(orderNamed(orderName)),
  });
  if (!found[0]) return refuse("not_found", "There is no such AFA registration.");
  const { reference, userId, receiver: phone } = found[0].orders;
  const { name, location, sealed } = found[0].afa_registrations;
  if (sealed === null) return refuse("not_found", "The card number and date of birth have been erased.");
  const { card, dob }: Pick<AfaDetails, "card" | "dob"> = JSON.parse(vault.open(sealed));
  return ok({ reference, userId, details: { name, phone, card, dob, location } });
}

/** Erases the card number and birth date of each order that ended long enough ago. */
export async function eraseOldAfaDetails({ db, now }: Shop): Promise<void> {
  const longAgo = now() - identityKeptDays * dayMs;
  const endedLongAgo = db
    .select({ id: orders.id })
    .from(orders)
    .where(
      and(
        eq(orders.reference, afaRegistrations.orderReference),
        inArray(orders.status, ["completed", "rejected"]),
        lte(orders.actedAt, longAgo),
      ),
    );
  await commit(db, [
    db
      .update(afaRegistrations)
      .set({ sealed: null, maskedCard: null })
      .where(
        and(
          isNotNull(afaRegistrations.sealed),
          lte(afaRegistrations.createdAt, longAgo),
          exists(endedLongAgo),
        ),
      ),
  ]);
}
