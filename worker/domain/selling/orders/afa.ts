import { and, eq, exists, inArray, isNotNull, lte } from "drizzle-orm";
import { auditWrite, commit, type Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { dayMs } from "#values/dates";
import { identityKeptDays, maskGhanaCard, parseBirthDate, parseGhanaCard } from "#values/identity";
import { afa } from "#values/networks";
import { parsePhone } from "#values/phone";
import { allOk, invalid, ok, type Result, refuse } from "#values/result";
import { parseText } from "#values/text";
import { orderNamed } from "./order";
import type { OrderLine, SealedAfa } from "./price-lines";
import { afaRegistrations, orders } from "./tables";

/** The person to register. */
export type AfaDetails = Record<"name" | "phone" | "card" | "dob" | "location", string>;

export type TypedAfaDetails = { [Field in keyof AfaDetails]?: string | undefined };

/** Parses and normalizes the five details, or refuses the first that is wrong. */
export function parseAfaDetails(typed: TypedAfaDetails, now: number): Result<AfaDetails> {
  return allOk({
    name: parseText(typed.name, { field: "name", label: "Full Name", maxLength: 100 }),
    phone: parsePhone(typed.phone ?? ""),
    card: parseGhanaCard(typed.card ?? ""),
    dob: parseBirthDate(typed.dob ?? "", now),
    location: parseText(typed.location, { field: "location", label: "Location", maxLength: 100 }),
  });
}

/** Builds an AFA registration's order line, which is handled like any other. The card number is encrypted. */
export function afaLine(
  { vault, now }: Shop,
  wanted: { offer: string; receiver?: string | undefined; details: TypedAfaDetails },
): Result<OrderLine> {
  const details = parseAfaDetails(
    { ...wanted.details, phone: wanted.details.phone || wanted.receiver },
    now(),
  );
  if (!details.ok) return details;
  const { name, phone, card, dob, location } = details.value;
  const receiver = parsePhone(wanted.receiver || phone, "receiver");
  if (!receiver.ok) return receiver;
  if (receiver.value !== phone) {
    return invalid("receiver", "The receiver must be the phone number that is being registered.");
  }
  const registration: SealedAfa = {
    name,
    location,
    maskedCard: maskGhanaCard(card),
    sealed: vault.seal(JSON.stringify({ card, dob })),
    fingerprint: vault.fingerprint(JSON.stringify(details.value)),
  };
  return ok({ network: afa, offer: wanted.offer, receiver: phone, registration });
}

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
  const [found] = await db
    .select()
    .from(orders)
    .innerJoin(afaRegistrations, eq(afaRegistrations.orderReference, orders.reference))
    .where(orderNamed(orderName));
  if (!found) return refuse("not_found", "There is no such AFA registration.");
  const { reference, userId, receiver: phone } = found.orders;
  const { name, location, sealed } = found.afa_registrations;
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
  const isDue = and(
    isNotNull(afaRegistrations.sealed),
    lte(afaRegistrations.createdAt, longAgo),
    exists(endedLongAgo),
  );
  await commit(db, [db.update(afaRegistrations).set({ sealed: null, maskedCard: null }).where(isDue)]);
}
