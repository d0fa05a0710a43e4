import { inArray, type SQL } from "drizzle-orm";
import { type Database, type RowsOf, read, type Shop } from "#domain/kernel";
import { type ShopInfo, shopInfo } from "#domain/people/shop-settings";
import {
  type GuestRefund,
  guestRefundsQuery,
  orderOfPurchase,
  type Prompt,
  pollGuestRefunds,
  pollPrompts,
  referencesOfPurchase,
  type ShownPrompt,
  showPrompt,
  toGuestRefunds,
} from "#domain/selling/checkout";
import { type Order, orders, ordersWhere, type TimelineEntry, timelineWhere } from "#domain/selling/orders";
import { type Problem, problemReads, toProblem } from "#domain/selling/problems";
import { type PublicStore, storeById, toPublicStore } from "#domain/selling/stores";
import { type GuestStatus, guestAccountId } from "#values/guests";
import { mapOk, type Result } from "#values/result";
import {
  checkoutReads,
  columnOfCheckout,
  type GuestCheckout,
  hasToken,
  toFoundCheckout,
} from "./guest-checkout";

type PublicOrder = Pick<
  Order,
  | "reference"
  | "status"
  | "network"
  | "reason"
  | "isRefunded"
  | "isTaken"
  | "lotSize"
  | "createdAt"
  | "actedAt"
>;

/** All that the holder of a tracking link may know. Each field is picked by name, so a new column stays private. */
export interface GuestOrder extends Pick<GuestCheckout, "network" | "offer" | "receiver" | "createdAt"> {
  /** A payment that arrived and could buy nothing is `rejected`, and one of the wrong amount is `unpaid`. */
  status: GuestStatus;
  pricePesewas: number;
  feePesewas: number;
  totalPesewas: number;
  paymentReference: string;
  payerPhone: string;
  /** Money has arrived, whatever it bought. */
  isPaid: boolean;
  /** Why money that arrived bought nothing, or empty. */
  notice: string;
  /** Null once money has arrived. */
  prompt: ShownPrompt | null;
  /** After a correction, this is the order for the new number. */
  order: (PublicOrder & { timeline: TimelineEntry[] }) | null;
  /** The order's own comes first, and then any for a payment that bought nothing. */
  refunds: GuestRefund[];
  problem: Problem | null;
  /** The shop, which is the seller in every store. */
  info: ShopInfo;
  /** Its present name and link, even if it no longer sells. */
  store: Pick<PublicStore, "slug" | "name" | "logoUrl" | "whatsapp"> | null;
}

/** Asks the gateway about an unpaid prompt or a refund under way, as often as their allowances go. */
export async function trackGuestOrder(shop: Shop, token: string): Promise<Result<GuestOrder>> {
  const reads = trackingReads(shop.db, hasToken(token));
  const rows = await read(shop.db, reads);
  await pollGuestRefunds(shop, rows.refunds);
  const hasChanged = await pollPrompts(shop, rows.prompts);
  return toGuestOrder(shop, hasChanged ? await read(shop.db, reads) : rows);
}

/** As it is stored, in one round trip. */
export async function getGuestOrder(shop: Shop, token: string): Promise<Result<GuestOrder>> {
  return toGuestOrder(shop, await read(shop.db, trackingReads(shop.db, hasToken(token))));
}

function trackingReads(db: Database, where: SQL) {
  const id = columnOfCheckout("id", where);
  const isItsOrder = inArray(orders.reference, orderOfPurchase(db, guestAccountId, id));
  return {
    ...checkoutReads(db, where),
    ...problemReads(db, isItsOrder),
    order: ordersWhere(db, isItsOrder),
    timeline: timelineWhere(db, isItsOrder),
    refunds: guestRefundsQuery(db, referencesOfPurchase(db, guestAccountId, id)),
    store: storeById(db, columnOfCheckout("storeId", where)),
    info: shopInfo.query(db),
  };
}

function toGuestOrder(shop: Shop, rows: RowsOf<ReturnType<typeof trackingReads>>): Result<GuestOrder> {
  const [[order], [store]] = [rows.order, rows.store];
  return mapOk(toFoundCheckout(rows), ({ checkout, prompts, payment }) => {
    const { network, offer, receiver } = order ?? checkout;
    const { pricePesewas, feePesewas } = payment;
    const prompt = showPrompt(prompts, shop.now());
    return {
      ...{ network, offer, receiver, pricePesewas, feePesewas, prompt },
      status: order?.status ?? statusWithoutOrder(payment, prompt),
      totalPesewas: pricePesewas + feePesewas,
      createdAt: checkout.createdAt,
      paymentReference: payment.reference,
      payerPhone: payment.payerPhone,
      isPaid: prompt === null,
      notice: order ? "" : noticeOf(payment),
      order: order ? { ...publicPartOf(order), timeline: rows.timeline } : null,
      refunds: toGuestRefunds(rows.refunds),
      problem: toProblem(rows),
      info: shopInfo.from(rows.info),
      store: store ? cardOf(toPublicStore(store)) : null,
    };
  });
}

function statusWithoutOrder(payment: Prompt, prompt: ShownPrompt | null): GuestStatus {
  if (prompt) return prompt.state === "failed" || prompt.state === "expired" ? "unpaid" : "awaiting_payment";
  if (payment.status === "open") return "awaiting_payment";
  return payment.creditedPesewas >= payment.pricePesewas + payment.feePesewas ? "rejected" : "unpaid";
}

function noticeOf({ status, chargedAmount, problem }: Prompt): string {
  if (status === "mismatch")
    return "The amount that arrived is not the price, so nothing was bought. The shop has been told, and will send it back.";
  if (status === "returned") return "Paystack has sent this payment back to you. Nothing was bought.";
  if (status === "open" && chargedAmount !== null)
    return "Paystack is holding this payment, so nothing has been bought yet.";
  return problem;
}

function publicPartOf(order: Order): PublicOrder {
  const { reference, status, network, reason, isRefunded, isTaken, lotSize, createdAt, actedAt } = order;
  return { reference, status, network, reason, isRefunded, isTaken, lotSize, createdAt, actedAt };
}

function cardOf({ slug, name, logoUrl, whatsapp }: PublicStore): GuestOrder["store"] {
  return { slug, name, logoUrl, whatsapp };
}
