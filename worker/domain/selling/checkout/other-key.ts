// A payment that was started under another account's key may be paid, or refunded, without the shop seeing it. Most
// are abandoned checkouts, so they share one incident, which counts them.
import { and, eq, gt, isNotNull, lt, not, notExists, or, type SQL, sql } from "drizzle-orm";
import { commit, isOtherKey, isOtherMode, isTestKeyId, type Shop, type Write } from "#domain/kernel";
import {
  hasIncident,
  incidentWrites,
  rewordIncidentWrites,
  withdrawIncidentsWrite,
} from "#domain/kernel/incidents";
import { type Refusal, refuse } from "#values/result";
import { paymentPort, type VerifyAnswer } from "./gateway";
import { guestRefunds } from "./guest-refunds/tables";
import type { Payment } from "./payment";
import { payments } from "./tables";

const incident = { kind: "payments_unseen", subject: "Paystack" } as const;

/** What `unseenBy` holds when the shop had no key to ask with. */
const noKey = "none";

/** Matches the open payments that may hold real money which the shop cannot see. */
export const isUnseen = and(isNotNull(payments.unseenBy), sql`+${payments.status} = 'open'`) as SQL;

export const underOtherKey: Refusal = refuse(
  "card_unavailable",
  "This payment was started under a Paystack key that the shop no longer has, so the shop cannot see it.",
);

/** The gateway's answer about a payment, or `unseen` if the key in use can prove nothing about it. */
export async function askAbout(
  shop: Shop,
  { reference, keyId }: Pick<Payment, "reference" | "keyId">,
): Promise<VerifyAnswer | "unseen" | undefined> {
  const key = paymentPort.keyOf(shop);
  if (isOtherMode(key, keyId)) return "unseen";
  const answer = await paymentPort.of(shop)?.verify(reference);
  return isOtherKey(key, keyId) && (!answer || answer.outcome === "not_found") ? "unseen" : answer;
}

/** Whether it was started with play money, and the shop has since gone live. */
export function isRehearsal(shop: Shop, { keyId }: Pick<Payment, "keyId">): boolean {
  return keyId !== null && isTestKeyId(keyId) && isOtherMode(paymentPort.keyOf(shop), keyId);
}

/** Stores that the key in use cannot see an open payment. The admins hear of each payment once. */
export async function recordUnseen(shop: Shop, payment: Payment): Promise<void> {
  const { db } = shop;
  const unseenBy = paymentPort.keyOf(shop)?.id ?? noKey;
  if (payment.status !== "open" || payment.unseenBy === unseenBy) return;
  const isIt = and(eq(payments.reference, payment.reference), eq(payments.status, "open"));
  await commit(db, [
    db.update(payments).set({ unseenBy, isUnanswered: true }).where(isIt),
    ...(payment.unseenBy === null
      ? [
          hurryOthersWrite(shop, payment),
          ...incidentWrites(shop, [{ ...incident, detail: "" }]),
          ...recountWrites(shop),
        ]
      : []),
  ]);
}

/** Nobody can lose money by a payment of play money, so it is left unpaid, and no admin is asked. */
export async function endRehearsal(shop: Shop, payment: Payment): Promise<void> {
  const { db } = shop;
  const ended = { progress: "failed", isUnanswered: false, unseenBy: null, nextCheckAt: null } as const;
  if (payment.status !== "open" || (payment.progress === "failed" && payment.nextCheckAt === null)) return;
  await commit(db, [
    db
      .update(payments)
      .set(ended)
      .where(and(eq(payments.reference, payment.reference), eq(payments.status, "open"))),
    ...(payment.unseenBy === null ? [] : recountWrites(shop)),
  ]);
}

/** After an answer that can be believed: the key in use is the payment's own, or opens the same account. */
export async function recordSeen(shop: Shop, { reference, keyId, unseenBy }: Payment): Promise<void> {
  const { db } = shop;
  const key = paymentPort.keyOf(shop);
  if (!key || (unseenBy === null && !isOtherKey(key, keyId))) return;
  await commit(db, [
    db.update(payments).set({ keyId: key.id, unseenBy: null }).where(eq(payments.reference, reference)),
    ...(unseenBy === null ? [] : recountWrites(shop)),
  ]);
}

/** Makes each unseen payment due a check, however old, if the key has changed again since it was tried. */
export function askAgainWrites(shop: Shop): Write[] {
  const id = paymentPort.keyOf(shop)?.id;
  if (!id) return [];
  // Unlike `!=`, two ranges can be read from the index.
  const wasTriedByAnother = or(lt(payments.unseenBy, id), gt(payments.unseenBy, id));
  return [
    shop.db
      .update(payments)
      .set({ nextCheckAt: sql`min(coalesce(${payments.nextCheckAt}, ${shop.now()}), ${shop.now()})` })
      .where(and(wasTriedByAnother, sql`+${payments.status} = 'open'`)),
  ];
}

/** The first that is missed brings the checks of its key's others forward, so that they do not trickle in for days. */
function hurryOthersWrite({ db, now }: Shop, { keyId }: Payment): Write {
  const isFirst = not(hasIncident(incident.kind, sql`${incident.subject}`));
  return db
    .update(payments)
    .set({ nextCheckAt: now() })
    .where(
      and(
        isFirst,
        gt(payments.nextCheckAt, now()),
        sql`${payments.keyId} = ${keyId}`,
        sql`+${payments.unseenBy} is null`,
      ),
    );
}

/** The database counts, inside the transaction, so that racing checks cannot leave a stale number. */
function recountWrites(shop: Shop): Write[] {
  const unseen = sql`(select 1 from ${payments} where ${isUnseen})`;
  const detail = sql`(select printf('%d checkout%s', count(*), iif(count(*) = 1, '', 's')) from ${unseen})`;
  return [
    withdrawIncidentsWrite(shop.db, { kinds: [incident.kind] }, notExists(unseen)),
    ...rewordIncidentWrites(shop, { ...incident, detail }),
  ];
}

/** Gives a key's id to each payment that has none, and is still watched or has a refund owed. */
export function claimPaymentWrites(keyId: string): Write[] {
  const isOwed = sql`reference in (select payment_reference from ${guestRefunds} where closed_at is null)`;
  return [sql`next_check_at >= 0`, isOwed].map(
    (isOpen) => sql`update ${payments} set key_id = ${keyId} where key_id is null and ${isOpen}`,
  );
}
