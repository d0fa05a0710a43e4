import { eq } from "drizzle-orm";
import { only } from "#values/assert";
import { formatCedis, parseCedis } from "#values/money";
import { invalid, mapOk, ok, type Result, refuse } from "#values/result";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { audit } from "../audit/record";
import { settle } from "../concerns/concern";
import type { Database, Shop } from "../core/shop";
import { type Change, defineCommand, runCommand } from "../wallet/command";
import type { Transfer } from "../wallet/ledger";
import {
  findPayment,
  noSuchPayment,
  paymentCauses,
  paymentNamed,
  recordOnce,
  type ShownPayment,
  toShown,
} from "./payment";
import { payments } from "./tables";

export interface Correction {
  reference: string;
  /** In cedis. */
  amount: string | number;
  idempotencyKey?: string | undefined;
}

/** Books, once, money that Paystack sent back: from the wallet as far as it goes, the rest as a loss. */
export function reversePayment(
  shop: Shop,
  admin: User,
  correction: Correction,
): Promise<Result<ShownPayment>> {
  return correct(shop, admin, reversePaymentCommand, correction);
}

/** Puts what really arrived for a mismatched payment in the wallet, with no fee and no order. */
export function creditMismatch(
  shop: Shop,
  admin: User,
  correction: Correction,
): Promise<Result<ShownPayment>> {
  return correct(shop, admin, creditMismatchCommand, correction);
}

async function correct(
  shop: Shop,
  admin: User,
  command: typeof reversePaymentCommand,
  { reference, amount, idempotencyKey }: Correction,
): Promise<Result<ShownPayment>> {
  if (!isAdmin(admin)) return adminsOnly;
  const pesewas = parseCedis(amount);
  if (!pesewas.ok) return pesewas;
  const payment = await findPayment(shop, reference);
  if (!payment) return noSuchPayment;
  const done = await runCommand(shop, command, {
    userId: payment.userId,
    actorId: admin.id,
    input: { reference: payment.reference, amountPesewas: pesewas.value },
    idempotencyKey,
  });
  return mapOk(done, (after) => toShown(only(after.payment, "the payment")));
}

type Receipt = { reference: string };

const onePayment = {
  reads: (db: Database, { reference }: Receipt & { amountPesewas: number }) => ({
    payment: paymentNamed(db, reference),
  }),
  readBack: (db: Database, { reference }: Receipt) => ({ payment: paymentNamed(db, reference) }),
  news: () => [],
};

export const reversePaymentCommand = defineCommand({
  ...onePayment,
  kind: "reverse_payment",
  decide(shop, { owner, actorId, input: { reference, amountPesewas } }, facts): Result<Change<Receipt>> {
    const { status, creditedPesewas, description } = only(facts.payment, "the payment");
    if (status === "reversed") return refuse("already_decided", "This payment's reversal is already booked.");
    if (status !== "paid")
      return refuse("wrong_status", "Nothing was credited, so there is nothing to reverse.");
    if (amountPesewas > creditedPesewas) {
      return invalid("amount", `At most ${formatCedis(creditedPesewas)} can be reversed.`);
    }
    const takenBackPesewas = Math.min(amountPesewas, owner.balancePesewas);
    const lostPesewas = amountPesewas - takenBackPesewas;
    const transfers: Transfer[] = [
      { kind: "card_reversal", cause: reference, amountPesewas: takenBackPesewas, memo: description },
      { kind: "card_loss", cause: reference, amountPesewas: lostPesewas, memo: description },
    ];
    const parts = `${formatCedis(takenBackPesewas)} from the wallet and ${formatCedis(lostPesewas)} as a loss`;
    return ok({
      transfers: transfers.filter((transfer) => transfer.amountPesewas > 0),
      writes: [
        recordOnce(shop, reference, "reversal", `Reversal booked: ${parts}.`),
        shop.db
          .update(payments)
          .set({ status: "reversed", takenBackPesewas, lostPesewas })
          .where(eq(payments.reference, reference)),
        ...settle(shop, paymentCauses, [reference], actorId),
        audit(shop, actorId, `booked the reversal of payment ${reference}: ${parts}`, owner.id),
      ],
      receipt: { reference },
    });
  },
});

export const creditMismatchCommand = defineCommand({
  ...onePayment,
  kind: "credit_mismatch",
  decide(shop, { owner, actorId, input: { reference, amountPesewas } }, facts): Result<Change<Receipt>> {
    const { status, chargedAmount, chargedCurrency } = only(facts.payment, "the payment");
    if (status !== "mismatch") return refuse("wrong_status", "This payment is not waiting to be credited.");
    if (chargedCurrency === "GHS" && amountPesewas > (chargedAmount ?? 0)) {
      return invalid("amount", `Only ${formatCedis(chargedAmount ?? 0)} arrived.`);
    }
    const problem = "What arrived was not what the checkout asked for.";
    const cedis = formatCedis(amountPesewas);
    return ok({
      transfers: [{ kind: "card_payment", cause: reference, amountPesewas, memo: problem }],
      writes: [
        recordOnce(shop, reference, "credit", `An admin credited ${cedis}.`),
        shop.db
          .update(payments)
          .set({ status: "paid", creditedPesewas: amountPesewas, problem })
          .where(eq(payments.reference, reference)),
        ...settle(shop, ["payment_mismatch"], [reference], actorId),
        audit(shop, actorId, `credited ${cedis} for mismatched payment ${reference}`, owner.id),
      ],
      receipt: { reference },
    });
  },
});
