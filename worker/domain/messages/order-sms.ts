import { and, eq, inArray, sql } from "drizzle-orm";
import { sumOf } from "#values/money";
import { afa } from "#values/networks";
import { isOpen, orderStatuses } from "#values/statuses";
import { plural } from "#values/text";
import { users } from "../accounts/tables";
import { read } from "../core/batch";
import type { Shop } from "../core/shop";
import { describeOrder, type Order, ordersWhere } from "../orders/order";
import { orders } from "../orders/tables";
import { done, type Job, type JobOutcome } from "../outbox/job";
import { smsCedis, toGsm } from "./gsm";
import { sendSms } from "./send-sms";
import { smsSettings } from "./sms-settings";

/** Tells an admin of a lot that was paid for. */
export async function sendPurchaseSms(shop: Shop, job: Job): Promise<JobOutcome> {
  const { db } = shop;
  const { saved, lot, admins } = await read(db, {
    saved: smsSettings.query(db),
    lot: ordersWhere(db, eq(orders.lot, job.subject)),
    admins: db
      .select({ phone: users.phone })
      .from(users)
      .where(and(eq(users.level, "Admin"), eq(users.status, "Active"), eq(users.isOrdersOnly, false)))
      .orderBy(users.createdAt, users.id)
      .limit(1),
  });
  const settings = smsSettings.from(saved);
  const phone = settings.adminPhone || admins[0]?.phone;
  const [first] = lot;
  if (!settings.purchase || !phone || !first) return done;
  const bought = lot.length === 1 ? nameOf(first) : plural(lot.length, "bundle");
  const buyer = `${first.userPhone} ${first.username}`;
  return sendSms(shop, job, phone, `New order ${first.lot}: ${bought}, ${priceOf(lot)}. Buyer: ${buyer}`);
}

/** Tells the buyer once every order of a lot has ended, unless none was delivered. */
export async function sendCompletionSms(shop: Shop, job: Job): Promise<JobOutcome> {
  const { db } = shop;
  const inLot = eq(orders.lot, job.subject);
  // Each order that ends brings a job here, so the lot is read whole only when none is left open.
  const { saved, open } = await read(db, {
    saved: smsSettings.query(db),
    open: db
      .select({ id: orders.id })
      .from(orders)
      // The plus keeps SQLite on the index of lots, and off that of every open order.
      .where(and(inLot, inArray(sql`+${orders.status}`, orderStatuses.filter(isOpen))))
      .limit(1),
  });
  if (!smsSettings.from(saved).completion || open.length > 0) return done;

  const { lot } = await read(db, { lot: ordersWhere(db, inLot) });
  const refunded = lot.filter((order) => order.isRefunded);
  const [first] = lot;
  if (!first || refunded.length === lot.length) return done;
  return sendSms(shop, job, first.userPhone, completionText(first, refunded));
}

function completionText(first: Order, refunded: Order[]): string {
  const { lot, lotSize } = first;
  if (lotSize === 1) return `Your order ${lot} is completed: ${nameOf(first)}. Thank you.`;
  const bundles = plural(lotSize, "bundle");
  if (refunded.length === 0) return `Your order ${lot} is completed: all ${bundles} delivered. Thank you.`;
  const delivered = `${lotSize - refunded.length} of ${bundles} delivered`;
  return `Your order ${lot}: ${delivered}. ${priceOf(refunded)} for the rest is back in your wallet.`;
}

/** Nothing about the person whom an AFA order registers goes to a gateway, not even their number. */
function nameOf(order: Order): string {
  return order.network === afa ? afa : describeOrder({ ...order, offer: toGsm(order.offer, 40) });
}

function priceOf(some: Order[]): string {
  return smsCedis(sumOf(some, (order) => order.pricePesewas));
}
