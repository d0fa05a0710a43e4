import { and, desc, eq, gte, inArray, not, or, type SQL, sql } from "drizzle-orm";
import {
  among,
  auditWrite,
  commit,
  type Database,
  insertRows,
  type Read,
  read,
  type Shop,
  type Write,
  withRetries,
} from "#domain/kernel";
import { closeIncidentWrites, withdrawIncidentsWrite } from "#domain/kernel/incidents";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { dayMs } from "#values/dates";
import { formatCedis } from "#values/money";
import { ok, type Result } from "#values/result";
import { type ChainLink, extendChain, messagesThatFollowed } from "./extend-chain";
import { hasNoOutcome, nextReason } from "./message";
import type { MomoAccount } from "./port";
import type { DistrustReason } from "./reasons";
import { findForkResolution } from "./resolve-fork";
import { unreflectedReversals } from "./reversals/reversal";
import { parseZeroOrMore } from "./settings";
import { momoLinks, momoMessages, momoOutcomes } from "./tables";

// The balance chain tells real mobile-money messages from forged ones. A network's message states an amount
// and the new balance, and a forger does not know the balance. So the owner enters the true balance once, and
// a message is trusted only if the last trusted balance plus its change equals its own. That balance is the
// next link.
//
// - A gap: a message does not follow from the last link. It is held, since the one before it may be late.
// - A fork: two messages follow from the same link, so one may be false. Automatic credit stops until late
//   messages explain it, or the owner enters the balance again.

/** How long a held message is retried. Balances recur, so a false one would fit in the end. */
const heldForMs = 3 * dayMs;
/** More than a busy day's messages. */
const maxHeld = 500;
/** How far back a fork is recognised. Further back, it is reported as a gap. */
const recentLinks = 50;
/** The most forks resolved in one call. The next sweep continues. */
const maxForksAtOnce = 5;

const awaitsChain = inArray(momoMessages.trust, ["gap", "fork", "after_fork", "no_balance"]);
const isOpenPayment = and(eq(momoMessages.kind, "received"), hasNoOutcome);
const isOpenUnknown = sql`(kind = 'other' and change_pesewas is null and amount_pesewas > 0 and ${hasNoOutcome})`;

/** Starts an account's chain, or starts it again, from the balance that the owner read on the phone. */
export async function startBalanceChain(
  shop: Shop,
  admin: User,
  { account, balance }: { account: MomoAccount; balance: string | number },
): Promise<Result<{ account: MomoAccount; balancePesewas: number }>> {
  if (!isAdmin(admin)) return adminsOnly;
  const pesewas = parseZeroOrMore(balance, "balance");
  if (!pesewas.ok) return pesewas;
  const { db } = shop;
  const number = sql`(select coalesce(max(number), 0) + 1 from ${momoLinks} where account = ${account})`;
  await commit(db, [
    db
      .insert(momoLinks)
      .values({ account, number, kind: "entered", balancePesewas: pesewas.value, at: shop.now() }),
    // The entered balance already includes whichever of these are real, so none of them may follow from it.
    distrustWrite(db, "before_start", and(eq(momoMessages.account, account), awaitsChain)),
    ...closeIncidentWrites(shop, ["momo_gap", "momo_fork"], [account], admin.id),
    auditWrite(
      shop,
      admin.id,
      `entered the ${account} mobile-money balance as ${formatCedis(pesewas.value)}`,
    ),
  ]);
  return ok({ account, balancePesewas: pesewas.value });
}

/** Trusts each held message that now follows, and stops the chain at a fork. Safe to run at any time. */
export async function advanceChain(shop: Shop, account: MomoAccount): Promise<void> {
  for (let resolved = 0; ; resolved++) {
    const head = await extendWithHeld(shop, account);
    if (head?.kind !== "fork" || resolved === maxForksAtOnce || !(await resolveFork(shop, account))) return;
  }
}

/** Extends the chain through the held messages, and returns its last link. */
function extendWithHeld(shop: Shop, account: MomoAccount): Promise<ChainLink | undefined> {
  const { db } = shop;
  const isHeldHere = and(eq(momoMessages.account, account), eq(momoMessages.trust, "gap"));
  const isRecent = gte(momoMessages.createdAt, shop.now() - heldForMs);
  const heldKeys = db
    .select({ key: momoMessages.paymentKey })
    .from(momoMessages)
    .where(and(isHeldHere, isRecent));
  return withRetries(shop, async () => {
    const { links, held, ...known } = await read(db, {
      links: lastLinks(db, account, recentLinks),
      held: db
        .select()
        .from(momoMessages)
        .where(and(isHeldHere, isRecent))
        .orderBy(desc(momoMessages.id))
        .limit(maxHeld),
      sameId: db
        .select()
        .from(momoMessages)
        .where(and(inArray(momoMessages.paymentKey, heldKeys), eq(momoMessages.trust, "trusted"))),
      reversals: unreflectedReversals(shop, account),
    });
    const { added, incoming, ignored, repeated, forks, unprovenByFork } = extendChain(
      links,
      held.toReversed(),
      known,
    );
    const markWrites = (ids: number[], trust: DistrustReason | "ignored"): Write[] => {
      const reason = nextReason(trust === "ignored" ? null : trust);
      const still = and(among(momoMessages.id, ids), isHeldHere);
      return ids.length === 0 ? [] : [db.update(momoMessages).set({ trust, reason }).where(still)];
    };
    const trusted = messagesThatFollowed(added);
    const lostProof = and(
      among(momoMessages.id, unprovenByFork),
      or(eq(momoMessages.trust, "gap"), isOpenPayment),
      // The fork may have been resolved since the chain was read.
      sql`(select kind from ${momoLinks} where account = ${account} order by number desc limit 1) = 'fork'`,
    );
    await commit(db, [
      ...insertRows(momoLinks, added),
      ...markAsPaymentWrites(db, incoming),
      ...(trusted.length > 0 ? [trustWrite(db, among(momoMessages.id, trusted))] : []),
      ...markWrites(ignored, "ignored"),
      ...markWrites(repeated, "repeated_id"),
      ...markWrites(forks, "fork"),
      ...(unprovenByFork.length > 0 ? [distrustWrite(db, "after_fork", lostProof)] : []),
    ]);
    return added.at(-1) ?? links[0];
  });
}

/** Resolves a fork if late messages explain it. The new link's unique number fails the loser of a race. */
function resolveFork(shop: Shop, account: MomoAccount): Promise<boolean> {
  const { db } = shop;
  const isStopped = and(
    eq(momoMessages.account, account),
    inArray(momoMessages.trust, ["fork", "after_fork"]),
    sql`not exists (select 1 from ${momoOutcomes} where message_id = ${momoMessages.id} and outcome = 'dismissed')`,
  );
  const hadFollowed = sql`exists (select 1 from ${momoLinks} link
    where link.message_id = ${momoMessages.id} and link.kind = 'followed')`;
  return withRetries(shop, async () => {
    const { links, unproven, reversals } = await read(db, {
      links: lastLinks(db, account, recentLinks),
      unproven: db
        .select()
        .from(momoMessages)
        .where(and(isStopped, not(hadFollowed), gte(momoMessages.createdAt, shop.now() - heldForMs)))
        .orderBy(momoMessages.id)
        .limit(maxHeld),
      reversals: unreflectedReversals(shop, account),
    });
    const resolution = findForkResolution(links, unproven, reversals);
    if (!resolution) return false;
    await commit(db, [
      ...insertRows(momoLinks, [resolution.link]),
      ...markAsPaymentWrites(db, resolution.incoming),
      trustWrite(db, and(isStopped, or(hadFollowed, among(momoMessages.id, resolution.proven)))),
      db
        .update(momoMessages)
        .set({ trust: "gap", reason: nextReason("gap") })
        .where(isStopped),
    ]);
    return true;
  });
}

/**
 * Resets the chains after a restore from backup: the real balances have moved on, and a payment that was
 * unclaimed in the backup may since have been credited and spent.
 */
export function resetChainWrites({ db }: Shop): Write[] {
  return [
    db.delete(momoLinks),
    distrustWrite(db, "before_start", or(awaitsChain, and(eq(momoMessages.trust, "trusted"), isOpenPayment))),
    withdrawIncidentsWrite(db, { kinds: ["momo_gap", "momo_fork", "momo_silent"] }),
  ];
}

/** Newest first. */
export function lastLinks(db: Database, account: MomoAccount, count: number): Read<ChainLink[]> {
  return db
    .select()
    .from(momoLinks)
    .where(eq(momoLinks.account, account))
    .orderBy(desc(momoLinks.number))
    .limit(count);
}

export function trustWrite(db: Database, which: SQL | undefined): Write {
  return db
    .update(momoMessages)
    .set({ trust: "trusted", reason: nextReason(null), isDue: sql`${momoMessages.kind} = 'received'` })
    .where(which);
}

/** Reclassifies money received in an unknown wording as a payment, which only an admin can credit. */
function markAsPaymentWrites(db: Database, ids: number[]): Write[] {
  const changePesewas = sql`${momoMessages.amountPesewas} - ${momoMessages.feePesewas}`;
  const payment = { kind: "received", changePesewas, manualReason: "unknown_wording" } as const;
  const which = and(among(momoMessages.id, ids), eq(momoMessages.kind, "other"));
  return ids.length === 0 ? [] : [db.update(momoMessages).set(payment).where(which)];
}

/** Marks messages as untrusted. Only those that may be payments and have no outcome go on the review list. */
function distrustWrite(db: Database, trust: DistrustReason, which: SQL | undefined): Write {
  const reason = sql`iif(${or(isOpenPayment, isOpenUnknown)}, ${trust}, ${nextReason(null)})`;
  return db.update(momoMessages).set({ trust, reason }).where(which);
}
