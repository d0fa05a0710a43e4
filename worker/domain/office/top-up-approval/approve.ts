import { eq } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import {
  type Decided,
  decideTopUp,
  matchWhere,
  refuseStaffDecision,
  requireManualCredit,
} from "#domain/money/top-ups";
import type { User } from "#domain/people/accounts";
import { momoMessages } from "#tables/money/top-ups/momo";
import { formatCedis, parseCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { bestMessages, openMessages, refuseApproval, supports } from "./approval-checks";
import { readTopUpContext } from "./top-up-context";

export interface ApprovalRequest {
  /** In cedis. Without it, what was asked is credited. */
  amount?: string | number | undefined;
  /** Credits the amount even though the stored message states a different one. Staff cannot. */
  force?: boolean | undefined;
  reason?: string | undefined;
  idempotencyKey?: string | undefined;
}

/** Approves a top-up unless the stored messages contradict it, and marks the supporting payment as spent. */
export async function approveTopUp(
  shop: Shop,
  admin: User,
  reference: string,
  { amount, force = false, ...request }: ApprovalRequest = {},
): Promise<Result<Decided>> {
  const found = await readTopUpContext(shop, admin, reference);
  if (!found.ok) return found;
  const typed = amount === undefined ? ok(undefined) : parseCedis(amount);
  if (!typed.ok) return typed;
  const context = found.value;
  const decision = { ...request, status: "approved", amountPesewas: typed.value } as const;
  // The command recognises a repeat by its idempotency key, and refuses anything else.
  if (context.topUp.status !== "pending") return decideTopUp(shop, admin, reference, decision);
  const obstacle = refuseApproval(context);
  if (obstacle) return obstacle;

  const amountPesewas = typed.value ?? context.topUp.amountPesewas;
  const notAllowed = context.staff && refuseStaffDecision(context.staff, amountPesewas);
  if (notAllowed) return notAllowed;
  const [open, best] = [openMessages(context), bestMessages(context)];
  if (
    best[0] &&
    (!force || context.staff) &&
    !best.some((supporting) => supports(supporting, amountPesewas))
  ) {
    const otherwise = context.staff ? "ask an admin to overrule" : "overrule";
    const message = `Its text says ${formatCedis(best[0].amountPesewas)}, not ${formatCedis(amountPesewas)}. Approve the amount that arrived, or ${otherwise} the text.`;
    return refuse("amount_differs", message, "amount");
  }
  const exact = [...best, ...open].find((supporting) => supporting.amountPesewas === amountPesewas);
  const supporting = exact ?? best[0];
  const others = open.filter((other) => other !== supporting);
  if (!exact) await requireManualCredit(shop, others);

  const decided = await decideTopUp(shop, admin, reference, { ...decision, textKey: supporting?.paymentKey });
  // The approval's job would do this too, but the admin's next page should already show it.
  if (decided.ok && supporting) await matchWhere(shop, eq(momoMessages.id, supporting.id));
  return decided;
}
