import { and, desc, eq, gte, inArray, not, or, type SQL, sql } from "drizzle-orm";
import { audit } from "#domain/kernel/audit/record";
import { withRetries } from "#domain/kernel/database/retry";
import { among, insertRows } from "#domain/kernel/database/rows";
import { commit, type Read, read, type Write } from "#domain/kernel/database/transaction";
import { closeIncidentWrites, withdrawIncidentsWrite } from "#domain/kernel/incidents/incident";
import type { Database, Shop } from "#domain/kernel/shop";
import { adminsOnly, isAdmin } from "#domain/people/accounts/permissions";
import type { User } from "#domain/people/accounts/user";
import { dayMs } from "#values/dates";
import { formatCedis } from "#values/money";
import { ok, type Result } from "#values/result";
import { followChain, type Link, messagesThatFollowed } from "./follow";
import { hasNoOutcome, reasonBecomes } from "./message";
import type { MomoAccount } from "./port";
import type { Doubt } from "./reasons";
import { rejoinChain } from "./rejoin";
import { unshownReversals } from "./reversals/reversal";
import { parseZeroOrMore } from "./settings";
import { momoLinks, momoMessages, momoOutcomes } from "./tables";

/** Balances recur, so a false message that was held for ever would fit in the end. */
const heldForMs = 3 * dayMs;
/** More than a busy day's messages. */
const maxHeld = 500;
/** How far back a fork is recognised. Further back, it is reported as a gap. */
const recentLinks = 50;
/** The sweep goes on from there. */
const maxRejoinsAtOnce = 5;

const awaitsChain = inArray(momoMessages.trust, ["gap", "fork", "after_fork", "no_balance"]);
const isOpenPayment = and(eq(momoMessages.kind, "received"), hasNoOutcome);
const isOpenUnknown = sql`(kind = 'other' and change_pesewas is null and amount_pesewas > 0 and ${hasNoOutcome})`;

/** Starts an account's chain, or starts it again, from the balance that the owner read on the phone. */
export async function startChain(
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
    // The true balance already counts whichever of these are real, so none may follow from it.
    distrust(db, "before_start", and(eq(momoMessages.account, account), awaitsChain)),
    ...closeIncidentWrites(shop, ["momo_gap", "momo_fork"], [account], admin.id),
    audit(shop, admin.id, `entered the ${account} mobile-money balance as ${formatCedis(pesewas.value)}`),
  ]);
  return ok({ account, balancePesewas: pesewas.value });
}

/** Trusts each held message that now follows, and ends the chain at a fork. Safe to run at any time. */
export async function advanceChain(shop: Shop, account: MomoAccount): Promise<void> {
  for (let rejoins = 0; ; rejoins++) {
    const head = await followHeld(shop, account);
    if (head?.kind !== "fork" || rejoins === maxRejoinsAtOnce || !(await rejoin(shop, account))) return;
  }
}

/** Gives the link that the chain then ends in. */
function followHeld(shop: Shop, account: MomoAccount): Promise<Link | undefined> {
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
      namesakes: db
        .select()
        .from(momoMessages)
        .where(and(inArray(momoMessages.paymentKey, heldKeys), eq(momoMessages.trust, "trusted"))),
      reversals: unshownReversals(shop, account),
    });
    const { added, risen, ignored, repeated, forks, stranded } = followChain(links, held.toReversed(), known);
    const mark = (ids: number[], trust: Doubt | "ignored"): Write[] => {
      const reason = reasonBecomes(trust === "ignored" ? null : trust);
      const still = and(among(momoMessages.id, ids), isHeldHere);
      return ids.length === 0 ? [] : [db.update(momoMessages).set({ trust, reason }).where(still)];
    };
    const trusted = messagesThatFollowed(added);
    const isStranded = and(
      among(momoMessages.id, stranded),
      or(eq(momoMessages.trust, "gap"), isOpenPayment),
      // The chain may have been rejoined since it was read.
      sql`(select kind from ${momoLinks} where account = ${account} order by number desc limit 1) = 'fork'`,
    );
    await commit(db, [
      ...insertRows(momoLinks, added),
      ...keepAsPayments(db, risen),
      ...(trusted.length > 0 ? [trustMessages(db, among(momoMessages.id, trusted))] : []),
      ...mark(ignored, "ignored"),
      ...mark(repeated, "repeated_id"),
      ...mark(forks, "fork"),
      ...(stranded.length > 0 ? [distrust(db, "after_fork", isStranded)] : []),
    ]);
    return added.at(-1) ?? links[0];
  });
}

/** Undoes a fork that late messages explain, and says whether it did. The new link's number settles any race. */
function rejoin(shop: Shop, account: MomoAccount): Promise<boolean> {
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
      reversals: unshownReversals(shop, account),
    });
    const rejoined = rejoinChain(links, unproven, reversals);
    if (!rejoined) return false;
    await commit(db, [
      ...insertRows(momoLinks, [rejoined.link]),
      ...keepAsPayments(db, rejoined.risen),
      trustMessages(db, and(isStopped, or(hadFollowed, among(momoMessages.id, rejoined.proven)))),
      db
        .update(momoMessages)
        .set({ trust: "gap", reason: reasonBecomes("gap") })
        .where(isStopped),
    ]);
    return true;
  });
}

/** After a restore the balances have moved on, and a payment that was unclaimed may have been credited and spent. */
export function clearChains({ db }: Shop): Write[] {
  return [
    db.delete(momoLinks),
    distrust(db, "before_start", or(awaitsChain, and(eq(momoMessages.trust, "trusted"), isOpenPayment))),
    withdrawIncidentsWrite(db, { kinds: ["momo_gap", "momo_fork", "momo_silent"] }),
  ];
}

/** Newest first. */
export function lastLinks(db: Database, account: MomoAccount, count: number): Read<Link[]> {
  return db
    .select()
    .from(momoLinks)
    .where(eq(momoLinks.account, account))
    .orderBy(desc(momoLinks.number))
    .limit(count);
}

export function trustMessages(db: Database, which: SQL | undefined): Write {
  return db
    .update(momoMessages)
    .set({ trust: "trusted", reason: reasonBecomes(null), isDue: sql`${momoMessages.kind} = 'received'` })
    .where(which);
}

/** Money in under an unknown wording may be a customer's payment, which only an admin can credit. */
function keepAsPayments(db: Database, ids: number[]): Write[] {
  const changePesewas = sql`${momoMessages.amountPesewas} - ${momoMessages.feePesewas}`;
  const payment = { kind: "received", changePesewas, manualReason: "unknown_wording" } as const;
  const which = and(among(momoMessages.id, ids), eq(momoMessages.kind, "other"));
  return ids.length === 0 ? [] : [db.update(momoMessages).set(payment).where(which)];
}

/** Only what may be a payment, and is still nobody's, is listed for review. */
function distrust(db: Database, trust: Doubt, which: SQL | undefined): Write {
  const reason = sql`iif(${or(isOpenPayment, isOpenUnknown)}, ${trust}, ${reasonBecomes(null)})`;
  return db.update(momoMessages).set({ trust, reason }).where(which);
}
