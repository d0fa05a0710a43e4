import { eq } from "drizzle-orm";
import { only } from "#values/assert";
import { formatCedis, parseTopUpAmount } from "#values/money";
import { allOk, invalid, ok, type Result, refuse } from "#values/result";
import { parseText } from "#values/text";
import { banned } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { cleanReference } from "../core/random";
import type { Shop } from "../core/shop";
import { announce } from "../outbox/announce";
import { type Change, defineCommand, runCommand } from "../wallet/command";
import { newTopUpCode, openCodeOf } from "./codes";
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

/** "I have paid": asks an admin to look for the payment and credit it. */
export async function requestTopUp(shop: Shop, user: User, request: TopUpRequest): Promise<Result<TopUp>> {
  const parsed = allOk({
    amountPesewas: parseTopUpAmount(request.amount),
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
    input: { ...parsed.value, code: cleanReference(request.code ?? "") },
    idempotencyKey: request.idempotencyKey,
  });
  return done.ok ? ok(only(done.value.topUps, "the top-up")) : done;
}

type Input = { amountPesewas: number; transactionId: string; code: string };
type Receipt = { reference: string };

export const requestTopUpCommand = defineCommand({
  kind: "request_top_up",
  reads: (db, { code }: Input, ownerId) => ({
    open: openCodeOf(db, ownerId),
    earlier: topUpByReference(db, code),
  }),
  decide(shop, { owner, input: { code, ...request } }, facts): Result<Change<Receipt>> {
    if (owner.status === "Banned") return banned;
    const earlier = facts.earlier.find(({ userId }) => userId === owner.id);
    if (earlier) return repeatOf(earlier, request.amountPesewas);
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

function repeatOf(earlier: TopUp, amountPesewas: number): Result<Change<Receipt>> {
  const { reference, status } = earlier;
  if (status === "approved" || earlier.amountPesewas === amountPesewas) {
    return ok({ transfers: [], writes: [], receipt: { reference } });
  }
  const message = `Code ${reference} was already submitted for ${formatCedis(earlier.amountPesewas)}. Start a new top-up.`;
  return refuse("key_reused", message);
}
