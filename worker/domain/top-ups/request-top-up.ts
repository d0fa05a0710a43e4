import { and, eq, sql } from "drizzle-orm";
import { only } from "#values/assert";
import { formatCedis, parseCedis, parseTopUpAmount } from "#values/money";
import { allOk, invalid, ok, type Result, refuse } from "#values/result";
import { parseText } from "#values/text";
import { banned } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { touchAlerts } from "../alerts/touch";
import { cleanReference } from "../core/random";
import type { Shop } from "../core/shop";
import { announce } from "../outbox/announce";
import { type Change, defineCommand, runCommand } from "../wallet/command";
import { newTopUpCode, openCodeOf } from "./codes";
import { paymentKeyOf, topUpPaidBy } from "./payment-key";
import { topUpCodes, topUps } from "./tables";
import { type TopUp, topUpByReference } from "./top-up";

export interface TopUpRequest {
  /** In cedis. */
  amount: string | number;
  /** The code that the user was shown. Without one, their open code or a new one is used. */
  code?: string | undefined;
  transactionId?: string | undefined;
  idempotencyKey?: string | undefined;
}

/** Records a request for a payment's credit. Doors call `claimTopUp`, which also looks for the payment. */
export async function requestTopUp(shop: Shop, user: User, request: TopUpRequest): Promise<Result<TopUp>> {
  const paymentKey = paymentKeyOf(request.transactionId);
  const parsed = allOk({
    // Money that was already sent can be claimed even when it is under the minimum.
    amountPesewas: paymentKey ? parseCedis(request.amount) : parseTopUpAmount(request.amount),
    transactionId: parseText(request.transactionId, {
      field: "transactionId",
      label: "The transaction ID",
      maxLength: 40,
      optional: true,
    }),
  });
  if (!parsed.ok) return parsed;
  const done = await runCommand(shop, requestTopUpCommand, {
    userId: user.id,
    actorId: user.id,
    input: { ...parsed.value, paymentKey, code: cleanReference(request.code ?? "") },
    idempotencyKey: request.idempotencyKey,
  });
  return done.ok ? ok(only(done.value.topUps, "the top-up")) : done;
}

type Input = { amountPesewas: number; transactionId: string; paymentKey: string | null; code: string };
type Receipt = { reference: string };

export const requestTopUpCommand = defineCommand({
  kind: "request_top_up",
  reads: (db, { code, paymentKey, amountPesewas }: Input, ownerId) => ({
    open: openCodeOf(db, ownerId),
    earlier: topUpByReference(db, code),
    paid: topUpPaidBy(db, paymentKey),
    claimed: db
      .select({ reference: topUps.reference })
      .from(topUps)
      .where(
        and(
          sql`${topUps.paymentKey} = ${paymentKey}`,
          eq(topUps.userId, ownerId),
          eq(topUps.amountPesewas, amountPesewas),
          eq(topUps.status, "pending"),
        ),
      ),
  }),
  decide(shop, { owner, input: { code, ...request } }, facts): Result<Change<Receipt>> {
    if (owner.status === "Banned") return banned;
    const earlier = facts.earlier.find(({ userId }) => userId === owner.id);
    const [paid] = facts.paid;
    if (earlier?.status === "approved") return unchanged(earlier);
    if (paid) return paid.userId === owner.id ? unchanged(paid) : alreadyCredited;
    if (facts.claimed[0]) return unchanged(facts.claimed[0]);
    if (earlier) return repeatOf(shop, earlier, request);
    const openCode = facts.open[0]?.code;
    if (code !== "" && code !== openCode) return invalid("code", "That reference code is not one of yours.");

    const reference = openCode ?? newTopUpCode(shop);
    const row = { userId: owner.id, createdAt: shop.now() };
    const useCode = openCode
      ? shop.db.update(topUpCodes).set({ isUsed: true }).where(eq(topUpCodes.code, openCode))
      : shop.db.insert(topUpCodes).values({ ...row, code: reference, isUsed: true });
    const submit = shop.db.insert(topUps).values({ ...row, ...request, reference, status: "pending" });
    const writes = [useCode, submit, ...announce(shop, "top_up_requested", [reference])];
    return ok({ transfers: [], writes, receipt: { reference } });
  },
  readBack: (db, { reference }: Receipt) => ({ topUps: topUpByReference(db, reference) }),
  news: (after) => [{ kind: "topUps", records: after.topUps }],
});

const alreadyCredited = refuse(
  "already_taken",
  "The payment with this transaction ID was already credited. Check the ID, or contact support.",
  "transactionId",
);

function unchanged({ reference }: Receipt): Result<Change<Receipt>> {
  return ok({ transfers: [], writes: [], receipt: { reference } });
}

/** A pending request may be sent again to add or correct its transaction id. */
function repeatOf(shop: Shop, earlier: TopUp, request: Omit<Input, "code">): Result<Change<Receipt>> {
  const { reference } = earlier;
  if (earlier.amountPesewas === request.amountPesewas) {
    if (request.paymentKey === null) return unchanged(earlier);
    const stillPending = and(eq(topUps.reference, reference), eq(topUps.status, "pending"));
    return ok({
      transfers: [],
      writes: [
        shop.db.update(topUps).set(request).where(stillPending),
        ...touchAlerts(shop, null, [reference]),
      ],
      receipt: { reference },
    });
  }
  const message = `Code ${reference} was already submitted for ${formatCedis(earlier.amountPesewas)}. Start a new top-up.`;
  return refuse("key_reused", message);
}
