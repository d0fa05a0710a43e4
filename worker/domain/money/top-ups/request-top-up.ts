import { and, eq, isNull, sql } from "drizzle-orm";
import {
  cleanReference,
  type Database,
  eventWrites,
  type RowsOf,
  type Shop,
  type Write,
} from "#domain/kernel";
import { type Change, defineCommand, runCommand } from "#domain/money/wallet";
import { banned, type User } from "#domain/people/accounts";
import { momoPayees, type ShopInfo, shopInfo } from "#domain/people/shop-settings";
import { only } from "#values/assert";
import { belowMinimum, formatCedis, parseCedis, parseSignedCedis } from "#values/money";
import { type DataNetwork, dataNetworks } from "#values/networks";
import { allOk, invalid, ok, type Result, refuse } from "#values/result";
import { maxPendingTopUps } from "#values/statuses";
import { parseText } from "#values/text";
import { openCodeOf, openTopUp, ownCode } from "./codes";
import { topUpRequested, topUpsChanged } from "./events";
import { paymentKeyOf, topUpPaidBy } from "./payment-key";
import { pendingOf, tooManyPending } from "./pending";
import { topUps } from "./tables";
import { type TopUp, topUpByReference, topUpNews } from "./top-up";
import { bumpVersionWrite, versionOf } from "./version";

export interface TopUpRequest {
  /** In cedis. */
  amount: string | number;
  /** The code that the user was shown. Without one, their open code or a new one is used. */
  code?: string | undefined;
  transactionId?: string | undefined;
  /** The network of the account that was paid. A shop with one account needs no telling. */
  paidTo?: string | undefined;
  idempotencyKey?: string | undefined;
}

/** A trusted payment, not yet credited, that has the request's transaction id and amount. */
export type Arrived = { codes: string[] };

/** Records a user's request for a top-up. Callers use `claimTopUp`, which also looks for the payment. */
export async function requestTopUp(
  shop: Shop,
  user: User,
  request: TopUpRequest,
  arrived: Arrived | null = null,
): Promise<Result<TopUp>> {
  const paymentKey = paymentKeyOf(request.transactionId);
  const parsed = allOk({
    amountPesewas: paymentKey ? parseCedis(request.amount) : parseSignedCedis(request.amount),
    transactionId: parseText(request.transactionId, {
      field: "transactionId",
      label: "The transaction ID",
      maxLength: 40,
      optional: true,
    }),
  });
  if (!parsed.ok) return parsed;
  const content = { ...parsed.value, paymentKey, code: cleanReference(request.code ?? "") };
  const done = await runCommand(shop, requestTopUpCommand, {
    userId: user.id,
    actorId: user.id,
    input: { ...content, arrived, paidTo: request.paidTo },
    content,
    idempotencyKey: request.idempotencyKey,
  });
  return done.ok ? ok(only(done.value.topUps, "the top-up")) : done;
}

type Input = Pick<TopUp, "amountPesewas" | "transactionId" | "paymentKey"> & {
  code: string;
  arrived: Arrived | null;
  paidTo: string | undefined;
};
type Receipt = { reference: string };
type Facts = RowsOf<ReturnType<typeof factsFor>>;

export const requestTopUpCommand = defineCommand({
  kind: "request_top_up",
  reads: factsFor,
  decide(shop, { owner, input }, facts): Result<Change<Receipt>> {
    if (owner.status === "Banned") return banned;
    const { code, arrived, paidTo, ...request } = input;
    const earlier = facts.earlier.find(({ userId }) => userId === owner.id);
    const [paid] = facts.paid;
    if (earlier?.status === "approved") return unchanged(earlier);
    if (paid) return paid.userId === owner.id ? unchanged(paid) : alreadyCredited;
    if (facts.claimed[0]) return unchanged(facts.claimed[0]);
    const info = shopInfo.from(facts.info);
    // Money that was already sent can be claimed by its id even when it is under the minimum.
    if (request.paymentKey === null && !earlier && request.amountPesewas < info.minTopUpPesewas)
      return belowMinimum(info.minTopUpPesewas);
    if (code !== "" && facts.own.length === 0)
      return invalid("code", "That reference code is not one of yours.");

    const hasNewId = request.paymentKey !== null && request.paymentKey !== earlier?.paymentKey;
    // A declined request is final, so its code with a new transaction id makes a new request.
    const same =
      earlier?.status === "declined" && hasNewId ? undefined : (earlier ?? requestFor(input, facts));
    if (same && same.amountPesewas !== request.amountPesewas) {
      const message = `Code ${code} was already submitted for ${formatCedis(same.amountPesewas)}. Start a new top-up.`;
      return refuse("key_reused", message);
    }
    if (same && !hasNewId) return unchanged(same);

    const changed = (reference: string, writes: Write[]): Result<Change<Receipt>> =>
      ok({
        transfers: [],
        writes: [bumpVersionWrite(shop.db, owner.id, facts.version), ...writes],
        receipt: { reference },
      });
    if (same) {
      return changed(same.reference, [
        shop.db.update(topUps).set(request).where(eq(topUps.reference, same.reference)),
        ...eventWrites(shop, topUpsChanged, { actorId: null, references: [same.reference] }),
      ]);
    }
    if (facts.pending.length >= maxPendingTopUps && !arrived) return tooManyPending;
    const unusedCode = code === "" || earlier ? facts.open[0]?.code : code;
    const { reference, writes } = openTopUp(shop, unusedCode, {
      ...request,
      userId: owner.id,
      paidTo: accountPaid(info, paidTo),
    });
    return changed(reference, [...writes, ...eventWrites(shop, topUpRequested, reference)]);
  },
  readBack: (db, { reference }: Receipt) => ({ topUps: topUpByReference(db, reference) }),
  news: (after) => topUpNews.of(after.topUps),
});

function factsFor(db: Database, { code, paymentKey, amountPesewas }: Input, ownerId: string) {
  const isForAmount = eq(topUps.amountPesewas, amountPesewas);
  return {
    open: openCodeOf(db, ownerId),
    own: ownCode(db, ownerId, code),
    earlier: topUpByReference(db, code),
    paid: topUpPaidBy(db, paymentKey),
    claimed: pendingOf(db, ownerId, and(isForAmount, sql`${topUps.paymentKey} = ${paymentKey}`)),
    withoutId: pendingOf(db, ownerId, and(isForAmount, isNull(topUps.paymentKey))),
    pending: pendingOf(db, ownerId),
    version: versionOf(db, ownerId),
    info: shopInfo.query(db),
  };
}

/**
 * Finds the pending request that a claim with only a transaction id completes: one of the same amount with no
 * id, unless the payment carries the user's unused code instead.
 */
function requestFor({ code, paymentKey, arrived }: Input, { withoutId, open }: Facts): TopUp | undefined {
  if (code !== "" || paymentKey === null) return undefined;
  const isNamed = (one: string | undefined): boolean =>
    arrived?.codes.some((named) => named === one) ?? false;
  return (
    withoutId.find(({ reference }) => isNamed(reference)) ??
    (isNamed(open[0]?.code) ? undefined : withoutId[0])
  );
}

/** The account that the payer named, or else the shop's only one. */
function accountPaid(info: ShopInfo, named: string | undefined): DataNetwork | null {
  const networks = momoPayees(info).map(({ network }) => network);
  const [sole] = networks.length === 1 ? networks : [];
  return dataNetworks.find((network) => network === named) ?? sole ?? null;
}

const alreadyCredited = refuse(
  "already_taken",
  "The payment with this transaction ID was already credited. Check the ID, or contact support.",
  "transactionId",
);

function unchanged({ reference }: Receipt): Result<Change<Receipt>> {
  return ok({ transfers: [], writes: [], receipt: { reference } });
}
