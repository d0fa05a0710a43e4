import { sql } from "drizzle-orm";
import { only } from "#values/assert";
import { formatCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import type { User } from "../accounts/user";
import { audit } from "../audit/record";
import type { Shop } from "../core/shop";
import { enqueue } from "../outbox/job";
import { type Change, defineCommand, runCommand } from "../wallet/command";
import { concludeTopUp } from "./conclude";
import { findTopUp } from "./find-top-up";
import { topUpPaidBy } from "./payment-key";
import { topUps } from "./tables";
import { type TopUp, topUpByReference } from "./top-up";

export interface Decision {
  status: "approved" | "declined";
  /** For a decline. The user sees it. */
  reason?: string | undefined;
  idempotencyKey?: string | undefined;
}

/** Approves a top-up, which credits its wallet, or declines it. Either is final. */
export async function decideTopUp(
  shop: Shop,
  admin: User,
  typedReference: string,
  decision: Decision,
): Promise<Result<{ topUp: TopUp; user: User }>> {
  const found = await findTopUp(shop, admin, typedReference);
  if (!found.ok) return found;
  const { reference, userId } = found.value;
  const reason = parseReason(decision.reason);
  if (!reason.ok) return reason;

  const done = await runCommand(shop, decideTopUpCommand, {
    userId,
    actorId: admin.id,
    input: { reference, status: decision.status, reason: reason.value },
    idempotencyKey: decision.idempotencyKey,
  });
  return done.ok ? ok({ topUp: only(done.value.topUps, "the top-up"), user: done.value.owner }) : done;
}

type Input = { reference: string; status: Decision["status"]; reason: string };
type Receipt = { reference: string };

export const decideTopUpCommand = defineCommand({
  kind: "decide_top_up",
  reads: (db, { reference }: Input) => ({
    topUps: topUpByReference(db, reference),
    paid: topUpPaidBy(db, sql`(select payment_key from ${topUps} where reference = ${reference})`),
  }),
  decide(shop, { owner, actorId, input: { reference, status, reason } }, facts): Result<Change<Receipt>> {
    const { amountPesewas, paymentKey, status: current } = only(facts.topUps, "the top-up");
    if (current !== "pending") return refuse("already_decided", `This top-up was already ${current}.`);
    const [paid] = facts.paid;
    if (paid && status === "approved") {
      const message = `The payment with this transaction ID was already credited to ${paid.username}, as top-up ${paid.reference}. Decline this one.`;
      return refuse("already_decided", message);
    }
    const deed = `${status} top-up ${reference} of ${formatCedis(amountPesewas)}${reason && `: ${reason}`}`;
    const { transfers, writes } = concludeTopUp(shop, actorId, {
      reference,
      status,
      amountPesewas,
      paymentKey,
      reason,
    });
    const binding = status === "approved" && shop.services.momo;
    return ok({
      transfers,
      writes: [
        ...writes,
        audit(shop, actorId, deed, owner.id),
        ...enqueue(shop, binding ? [{ lane: "shop", kind: "bind_approval", subject: reference }] : []),
      ],
      receipt: { reference },
    });
  },
  readBack: (db, { reference }: Receipt) => ({ topUps: topUpByReference(db, reference) }),
  news: (after) => [{ kind: "topUps", records: after.topUps }],
});
