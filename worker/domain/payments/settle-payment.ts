import { and, eq } from "drizzle-orm";
import { only } from "#values/assert";
import { formatCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { banned } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { catalogQuery, toCatalog } from "../catalog/catalog";
import { findOffer } from "../catalog/find-offer";
import { raise } from "../concerns/concern";
import type { RowsOf, Write } from "../core/batch";
import type { Database, Shop } from "../core/shop";
import { openingHours, refuseIfClosed } from "../hours/closure";
import { keyWrites, spendKey } from "../idempotency/keys";
import { commandKeys } from "../idempotency/tables";
import { newLot } from "../orders/new-lot";
import { ordersWhere } from "../orders/order";
import { orders } from "../orders/tables";
import { tellWatchers } from "../outbox/watch";
import { type Change, defineCommand } from "../wallet/command";
import type { Transfer } from "../wallet/ledger";
import type { Charge } from "./gateway";
import { describeCharge, type Payment, paymentNamed, recordOnce, totalOf } from "./payment";
import { payments } from "./tables";

type Receipt = { reference: string; lot: string | null };

/** Credits a confirmed payment, takes the fee and buys at the stored price, all in one batch. */
export const settlePaymentCommand = defineCommand({
  kind: "settle_payment",
  reads: (db, { reference }: { reference: string; charge: Charge }) => settlementFacts(db, reference),
  decide(shop, { owner, input: { reference, charge } }, facts): Result<Change<Receipt>> {
    const payment = only(facts.payment, "the payment");
    if (payment.status !== "open") return refuse("already_decided", "This payment is no longer open.");
    const { feePesewas, description } = payment;
    const totalPesewas = totalOf(payment);
    const bought = payment.purpose === "order" ? buy(shop, owner, payment, facts) : null;
    const lot = bought?.ok ? bought.value : null;
    const problem = bought && !bought.ok ? bought.message : "";

    const transfers: Transfer[] = [
      { kind: "card_payment", cause: reference, amountPesewas: totalPesewas, memo: description },
      { kind: "card_fee", cause: reference, amountPesewas: feePesewas, memo: "" },
    ];
    const settled = shop.db
      .update(payments)
      .set({
        status: "paid",
        line: null,
        nextCheckAt: null,
        chargedAmount: charge.amount,
        chargedCurrency: charge.currency,
        creditedPesewas: totalPesewas,
        keptFeePesewas: feePesewas,
        orderReference: lot?.receipt.lot ?? null,
        problem,
      })
      .where(eq(payments.reference, reference));
    return ok({
      transfers: [...transfers.filter(({ amountPesewas }) => amountPesewas > 0), ...(lot?.transfers ?? [])],
      writes: [
        ...(lot?.writes ?? []),
        settled,
        recordOnce(
          shop,
          reference,
          "credit",
          `Paystack confirmed ${describeCharge(charge)}. ${problem}`.trim(),
        ),
        ...raiseSurplus(shop, payment, charge),
        ...tellWatchers(shop, [reference]),
      ],
      receipt: { reference, lot: lot?.receipt.lot ?? null },
    });
  },
  readBack: (db, { reference, lot }: Receipt) => ({
    payment: paymentNamed(db, reference),
    orders: ordersWhere(db, eq(orders.lot, lot ?? "")),
  }),
  news: (after) => (after.orders.length > 0 ? [{ kind: "orders", records: after.orders }] : []),
});

function settlementFacts(db: Database, reference: string) {
  const isItsKey = and(eq(commandKeys.scope, payments.userId), eq(commandKeys.key, payments.key));
  return {
    payment: paymentNamed(db, reference),
    spent: db
      .select({ key: commandKeys.key })
      .from(payments)
      .innerJoin(commandKeys, isItsKey)
      .where(eq(payments.reference, reference)),
    catalog: catalogQuery(db),
    hours: openingHours.query(db),
  };
}

/** Spends the checkout's key with the order, so that the wallet cannot buy it as well. */
function buy(
  shop: Shop,
  owner: User,
  { line, key, fingerprint }: Payment,
  facts: RowsOf<ReturnType<typeof settlementFacts>>,
): Result<Change<{ lot: string }>> {
  if (facts.spent.length > 0) return refuse("key_reused", "You had already paid for this from your wallet.");
  if (owner.status === "Banned") return banned;
  if (!line) return refuse("link_expired", "The checkout could no longer place its order.");
  // This sentence is stored and read later, so it names no opening time.
  if (refuseIfClosed(openingHours.from(facts.hours), shop.now()))
    return refuse("shop_closed", "The shop was closed when the payment arrived.");
  const onSale = findOffer(toCatalog(facts.catalog), line);
  if (!onSale.ok) return onSale;
  const lot = newLot(shop, owner, [line]);
  const spent = spendKey(shop, { actorId: owner.id, key, fingerprint }, lot.receipt);
  return ok({ ...lot, writes: [...keyWrites([spent]), ...lot.writes] });
}

/** More than was asked, beyond the gateway's own fee, is the payer's money, so an admin must hear of it. */
function raiseSurplus(shop: Shop, payment: Payment, charge: Charge): Write[] {
  if (charge.amount - charge.gatewayFee <= totalOf(payment)) return [];
  const detail = `${describeCharge(charge)} was paid against a checkout of ${formatCedis(totalOf(payment))}. The checkout was settled; the rest was not credited.`;
  return raise(shop, [{ cause: "payment_mismatch", subject: payment.reference, detail }]);
}
