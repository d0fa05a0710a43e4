import { eq } from "drizzle-orm";
import { type Database, eventWrites, type RowsOf, type Shop } from "#domain/kernel";
import { keyWrites, spentKeyRow } from "#domain/kernel/idempotency";
import { type Change, defineCommand, type Transfer } from "#domain/money/wallet";
import { banned, type User } from "#domain/people/accounts";
import { catalogQuery, findOffer, toCatalog } from "#domain/selling/catalog";
import { openingHours, refuseIfClosed } from "#domain/selling/hours";
import { newLot, orderNews, orders, ordersWhere } from "#domain/selling/orders";
import { isGuests } from "#values/guests";
import { ok, type Result, refuse } from "#values/result";
import { paymentWrites } from "./change-payment";
import { paymentCredited } from "./events";
import type { Charge, VerifiedCharge } from "./gateway";
import { isUnderWay, refundedAmount, refundsOf } from "./gateway-reports";
import { unspentPaymentWrites } from "./guest-refunds/owe";
import { restoredHoldOf, restoredNotice } from "./guest-refunds/restored";
import { type PaymentRecord, recordReads, toRecord } from "./history";
import { spentKeyOf } from "./own-payments";
import { describeCharge, type Payment, paymentNamed, totalOf } from "./payment";
import { promptsBeside } from "./prompts/queries";

type Receipt = { reference: string; lot: string | null };

/** Credits a confirmed payment, takes the fee and buys at the stored price, all in one transaction. */
export const settlePaymentCommand = defineCommand({
  kind: "settle_payment",
  reads: (db, { reference }: { reference: string; charge: VerifiedCharge }) => settlementFacts(db, reference),
  decide(shop, { owner, input: { reference, charge } }, facts): Result<Change<Receipt>> {
    const record = toRecord(facts);
    const { payment } = record;
    if (payment.status !== "open") return refuse("already_decided", "This payment is no longer open.");
    // A refund may have been reported since the gateway was asked.
    if (!coversCheckout(record, charge)) return refuse("wrong_status", "Paystack is refunding this payment.");
    const bought = payment.purpose === "order" ? buy(shop, owner, payment, facts) : null;
    const lot = bought?.ok ? bought.value : null;
    const hold = restoredHoldOf(record);
    const problem = bought && !bought.ok ? (hold ? restoredNotice : bought.message) : "";
    // A guest has no wallet to keep it in, so all of a payment that buys nothing goes back, with its fee.
    const goesBack = isGuests(payment) && !lot;
    const feePesewas = goesBack ? 0 : payment.feePesewas;
    const totalPesewas = goesBack ? charge.amount - refundedAmount(refundsOf(record)) : totalOf(payment);
    // An account can pass the gateway's own fee on to the payer, and that is no overpayment.
    const isOverpaid = goesBack || charge.amount - charge.gatewayFee > totalPesewas;

    const transfers: Transfer[] = [
      { kind: "card_payment", cause: reference, amountPesewas: totalPesewas, memo: payment.description },
      { kind: "card_fee", cause: reference, amountPesewas: feePesewas, memo: "" },
    ];
    const fields = {
      status: "paid",
      progress: charge.outcome,
      isUnanswered: false,
      line: null,
      nextCheckAt: null,
      chargedAmount: charge.amount,
      chargedCurrency: charge.currency,
      gatewayFee: charge.gatewayFee || null,
      creditedPesewas: totalPesewas,
      keptFeePesewas: feePesewas,
      uncreditedAmount: isOverpaid ? charge.amount - totalPesewas : 0,
      orderReference: lot?.receipt.lot ?? null,
      problem,
    } as const;
    const credit = {
      userId: owner.id,
      reference,
      cause: reference,
      amountPesewas: totalPesewas - feePesewas,
    };
    const detail = `Paystack confirmed ${describeCharge(charge)}. ${problem}`.trim();
    return ok({
      transfers: [...transfers.filter(({ amountPesewas }) => amountPesewas > 0), ...(lot?.transfers ?? [])],
      writes: [
        ...(lot?.writes ?? []),
        ...paymentWrites(shop, null, record, { entries: [{ key: "credit", detail }], fields }),
        ...(goesBack ? unspentPaymentWrites(shop, payment, totalPesewas, hold) : []),
        ...(lot ? [] : eventWrites(shop, paymentCredited, { ...credit, detail: problem })),
      ],
      receipt: { reference, lot: lot?.receipt.lot ?? null },
    });
  },
  readBack: (db, { reference, lot }: Receipt) => ({
    payment: paymentNamed(db, reference),
    orders: ordersWhere(db, eq(orders.lot, lot ?? "")),
  }),
  news: (after) => orderNews.of(after.orders),
});

/** Whether an open checkout is paid in full, after any refunds and with none under way. */
export function coversCheckout(record: PaymentRecord, { amount, currency }: Charge): boolean {
  const refunds = refundsOf(record);
  if (record.payment.status !== "open" || refunds.some(isUnderWay)) return false;
  return currency === "GHS" && amount - refundedAmount(refunds) >= totalOf(record.payment);
}

function settlementFacts(db: Database, reference: string) {
  return {
    ...recordReads(db, reference),
    spent: spentKeyOf(db, reference),
    prompts: promptsBeside(db, reference),
    catalog: catalogQuery(db),
    hours: openingHours.query(db),
  };
}

/** Spends the checkout's key with the order, so that the wallet cannot buy it as well. */
function buy(
  shop: Shop,
  owner: User,
  { line, key, purchaseKey, fingerprint }: Payment,
  facts: RowsOf<ReturnType<typeof settlementFacts>>,
): Result<Change<{ lot: string }>> {
  if (facts.prompts.some(({ orderReference }) => orderReference !== null))
    return refuse("key_reused", "Another prompt had already paid for this.");
  if (facts.spent.length > 0) return refuse("key_reused", "You had already paid for this in another way.");
  if (owner.status === "Banned") return banned;
  if (owner.isBuyingFrozen)
    return refuse("buying_frozen", "The shop had paused buying on this account when the payment arrived.");
  if (!line) return refuse("link_expired", "The checkout could no longer place its order.");
  // This sentence is stored and read later, so it names no opening time.
  if (refuseIfClosed(openingHours.from(facts.hours), shop.now()))
    return refuse("shop_closed", "The shop was closed when the payment arrived.");
  const onSale = findOffer(toCatalog(facts.catalog), line);
  if (!onSale.ok) return onSale;
  const lot = newLot(shop, owner, [line]);
  const spent = spentKeyRow(shop, { actorId: owner.id, key: purchaseKey ?? key, fingerprint }, lot.receipt);
  return ok({ ...lot, writes: [...keyWrites([spent]), ...lot.writes] });
}
