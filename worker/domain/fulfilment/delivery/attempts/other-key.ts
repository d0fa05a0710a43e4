// What a look-up means once the key that sent its attempt has been replaced or removed.
import { eq, sql } from "drizzle-orm";
import { type SupplierName, supplierLabel, supplierPort } from "#domain/fulfilment/suppliers";
import { commit, type Shop, type Write, withRetries } from "#domain/kernel";
import { rewordIncidentWrites } from "#domain/kernel/incidents";
import { orders } from "#domain/selling/orders";
import { isOpen } from "#values/statuses";
import { attempts } from "../tables";
import { openUnknownsWrites } from "../unknowns/incident";
import { type Attempt, attemptWrites, holdsOrder, readAttemptContext } from "./attempt";

const unseenReport = {
  source: "look_up",
  outcome: "unknown",
  reply:
    "It was sent under an API key that the shop no longer has. Only that account's dashboard can show it.",
} as const;

/**
 * Stores that the shop cannot see an attempt. One that was accepted and holds its order becomes unknown, since its
 * end will not be learnt, and so joins the supplier's one list for an admin.
 */
export async function recordUnseen(shop: Shop, reference: string): Promise<void> {
  await withRetries(shop, async () => {
    const context = await readAttemptContext(shop, reference);
    if (!context) return;
    const { attempt, order } = context;
    const isAwaited = holdsOrder(context) && isOpen(order.status);
    const isDoubted = isAwaited && attempt.state === "accepted";
    if (attempt.isUnseen && !isDoubted) return;
    const doubt = isDoubted && ({ state: "unknown", isResendBarred: true } as const);
    await commit(shop.db, [
      ...attemptWrites(shop, attempt, unseenReport, { isUnseen: true, ...doubt }),
      ...(isAwaited ? openUnknownsWrites(shop, attempt.supplier) : []),
      ...(order.holderKind === "restore"
        ? otherKeyAdviceWrites(shop, order.reference, attempt.supplier)
        : []),
    ]);
  });
}

/** After an answer that can be believed: the key in use is the attempt's own, or opens the same account. */
export async function recordSeen(shop: Shop, attempt: Attempt): Promise<void> {
  const keyId = supplierPort.keyOf(shop, attempt.supplier)?.id ?? null;
  if (attempt.keyId === keyId && !attempt.isUnseen) return;
  const { db } = shop;
  await commit(db, [
    db.update(attempts).set({ keyId, isUnseen: false }).where(eq(attempts.reference, attempt.reference)),
  ]);
}

/** Adds to the incident of an order that a restore holds that the shop cannot see what this supplier did. */
export function otherKeyAdviceWrites(shop: Shop, orderReference: string, supplier: SupplierName): Write[] {
  const advice = ` The shop had another key at ${supplierLabel(shop, supplier)} then: look in that account's dashboard.`;
  const detail = sql`replace(detail, ${advice}, '') || ${advice}`;
  return rewordIncidentWrites(shop, { kind: "restored_order", subject: orderReference, detail });
}

/** Gives a key's id to each of a supplier's attempts that holds an open order and has none. */
export function claimAttemptWrites(supplier: SupplierName, keyId: string): Write[] {
  return [
    sql`update ${attempts} set account = ${keyId} where +account is null and +supplier = ${supplier}
      and reference in (select holder_id from ${orders}
        where status in ('pending', 'processing') and +holder_kind = 'supplier')`,
  ];
}
