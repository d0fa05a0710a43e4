import { eq } from "drizzle-orm";
import { among } from "#domain/kernel/database/rows";
import type { Shop } from "#domain/kernel/shop";
import { type Decided, decideTopUp } from "#domain/money/top-ups/decide-top-up";
import type { User } from "#domain/people/accounts/user";
import { formatCedis, parseCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { matchWhere } from "./match";
import { momoMessages } from "./tables";
import { type FoundText, readTopUpFile } from "./top-up-file";
import { bestTexts, obstacleTo, openTexts, supports } from "./weigh";

export interface ApprovalRequest {
  /** In cedis. Without it, what was asked is credited. */
  amount?: string | number | undefined;
  /** Credits the amount although the stored text says another. */
  force?: boolean | undefined;
  reason?: string | undefined;
  idempotencyKey?: string | undefined;
}

/** Approves a top-up unless the stored texts contradict it, and uses up the text that it rests on. */
export async function approveTopUp(
  shop: Shop,
  admin: User,
  reference: string,
  { amount, force = false, ...request }: ApprovalRequest = {},
): Promise<Result<Decided>> {
  const found = await readTopUpFile(shop, admin, reference);
  if (!found.ok) return found;
  const typed = amount === undefined ? ok(undefined) : parseCedis(amount);
  if (!typed.ok) return typed;
  const file = found.value;
  const decision = { ...request, status: "approved", amountPesewas: typed.value } as const;
  // The command knows a repeat by its key, and refuses anything else.
  if (file.topUp.status !== "pending") return decideTopUp(shop, admin, reference, decision);
  const obstacle = obstacleTo(file);
  if (obstacle) return obstacle;

  const amountPesewas = typed.value ?? file.topUp.amountPesewas;
  const [open, best] = [openTexts(file), bestTexts(file)];
  if (best[0] && !force && !best.some((text) => supports(text, amountPesewas))) {
    const message = `Its text says ${formatCedis(best[0].amountPesewas)}, not ${formatCedis(amountPesewas)}. Approve the amount that arrived, or overrule the text.`;
    return refuse("amount_differs", message, "amount");
  }
  const exact = [...best, ...open].find((text) => text.amountPesewas === amountPesewas);
  const text = exact ?? best[0];
  if (!exact)
    await keepForAdmin(
      shop,
      open.filter((other) => other !== text),
    );

  const decided = await decideTopUp(shop, admin, reference, { ...decision, textKey: text?.paymentKey });
  // The approval's job would do this too, but the admin's next page should already show it.
  if (decided.ok && text) await matchWhere(shop, eq(momoMessages.id, text.id));
  return decided;
}

/** An amount that is no single text's may be the sum of several, so the others must not credit by themselves. */
async function keepForAdmin({ db }: Shop, texts: FoundText[]): Promise<void> {
  if (texts.length === 0) return;
  const ids = texts.map(({ id }) => id);
  await db.update(momoMessages).set({ manualReason: "maybe_approved" }).where(among(momoMessages.id, ids));
}
