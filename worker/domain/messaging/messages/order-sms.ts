import { and, count, eq, min, ne, type SQL, sql } from "drizzle-orm";
import { type Database, type Read, read, type Shop, unindexed, type Write } from "#domain/kernel";
import { jobWrites } from "#domain/kernel/outbox";
import { users } from "#domain/people/accounts";
import {
  cancelledReason,
  describeOrder,
  lotsOf,
  type Order,
  type OrdersChange,
  orders,
  payerOfOrder,
} from "#domain/selling/orders";
import { sumOf } from "#values/money";
import { afa } from "#values/networks";
import { isOpen } from "#values/statuses";
import { plural } from "#values/text";
import { smsCedis, toGsm } from "./gsm";
import { completionSmsJob, purchaseSmsJob } from "./jobs";
import { pacedSms } from "./pace-sms";
import { smsSettings } from "./sms-settings";

/** Orders of one lot summed, with the first of them. */
interface LotTotal extends Pick<Order, "lot" | "network" | "offer" | "receiver" | "username" | "userPhone"> {
  /** SMS are paced and joined by this, so that no guest hears of another's order. */
  payer: string;
  size: number;
  pricePesewas: number;
  completed: number;
  refunded: number;
  refundedPesewas: number;
}

/** Tells an admin of lots that were paid for, leaving out orders that have since been cancelled or rejected. */
export const sendPurchaseSms = pacedSms(purchaseSmsJob, {
  async compose({ db }, subjects, hasWaited) {
    const { saved, lots, admins } = await read(db, {
      saved: smsSettings.query(db),
      lots: lotTotals(db, subjects, ne(orders.status, "rejected")),
      admins: db
        .select({ phone: users.phone })
        .from(users)
        .where(and(eq(users.level, "Admin"), eq(users.status, "Active"), eq(users.isOrdersOnly, false)))
        .orderBy(users.createdAt, users.id)
        .limit(1),
    });
    const settings = smsSettings.from(saved);
    const phone = settings.adminPhone || admins[0]?.phone;
    const [first] = lots;
    if (!settings.purchase || !phone || !first) return undefined;
    const size = sumOf(lots, (lot) => lot.size);
    const title = lots.length === 1 ? `New order ${first.lot}` : plural(lots.length, "new order");
    const bought = size === 1 ? nameOf(first) : plural(size, "bundle");
    const price = smsCedis(sumOf(lots, (lot) => lot.pricePesewas));
    // A delayed SMS says what is already completed, or "new" could lead an admin to deliver it again.
    const completed = hasWaited ? sumOf(lots, (lot) => lot.completed) : 0;
    const already = completed === 0 ? "" : ` (${size === 1 ? "" : `${completed} `}already completed)`;
    const text = `${title}${already}: ${bought}, ${price}. Buyer: ${first.userPhone} ${first.username}`;
    return { userId: first.payer, phone, text };
  },
  isEarned: (lot) => hasOrder(lot, sql`+one.status = 'completed' and not one.is_refunded`),
  isWasted: (lot) => sql`(not ${hasOrder(lot, sql`one.reason != ${cancelledReason}`)})`,
});

/** Tells the buyer of lots whose every order has ended, leaving out those of which none was delivered. */
export const sendCompletionSms = pacedSms(completionSmsJob, {
  async compose({ db }, subjects) {
    // Each order that ends brings a job here, so a lot is read whole only when none is left open.
    const hasOpen = hasOrder(sql`asked.subject`, sql`+one.status in ('pending', 'processing')`);
    const { saved, ended } = await read(db, {
      saved: smsSettings.query(db),
      ended: lotTotals(db, sql`select subject from (${subjects}) as asked where not ${hasOpen}`),
    });
    const lots = ended.filter(({ size, refunded }) => refunded < size);
    const [first] = lots;
    if (!smsSettings.from(saved).completion || !first) return undefined;
    return { userId: first.payer, phone: first.userPhone, text: completionText(first, lots) };
  },
  isEarned: () => sql`true`,
  isWasted: () => sql`false`,
});

/** Any order that ends may be the last of its lot, even by a rejection. */
export function completionSmsWrites(shop: Shop, { steps }: OrdersChange): Write[] {
  const ended = steps.filter(({ change }) => change.status && !isOpen(change.status));
  return jobWrites(shop, completionSmsJob, lotsOf(ended));
}

function completionText(first: LotTotal, lots: LotTotal[]): string {
  const [size, refunded] = [sumOf(lots, (lot) => lot.size), sumOf(lots, (lot) => lot.refunded)];
  if (size === 1) return `Your order ${first.lot} is completed: ${nameOf(first)}. Thank you.`;
  const isOne = lots.length === 1;
  const which = isOne ? `Your order ${first.lot}` : `${lots.length} more of your orders`;
  const bundles = plural(size, "bundle");
  if (refunded === 0)
    return `${which} ${isOne ? "is" : "are"} completed: all ${bundles} delivered. Thank you.`;
  const back = smsCedis(sumOf(lots, (lot) => lot.refundedPesewas));
  return `${which}: ${size - refunded} of ${bundles} delivered. ${back} for the rest is back in your wallet.`;
}

function lotTotals(db: Database, lots: SQL, where?: SQL): Read<LotTotal[]> {
  const { lot, network, offer, receiver, userId, pricePesewas, isRefunded } = orders;
  return db
    .select({
      // SQLite takes the plain columns from the row that has the minimum.
      firstId: min(orders.id),
      ...{ lot, network, offer, receiver, username: users.username },
      payer: payerOfOrder,
      userPhone: sql<string>`coalesce(${orders.payerPhone}, ${users.phone})`,
      size: count(),
      pricePesewas: sql<number>`sum(${pricePesewas})`,
      completed: sql<number>`sum(${orders.status} = 'completed')`,
      refunded: sql<number>`sum(${isRefunded})`,
      refundedPesewas: sql<number>`sum(${pricePesewas} * ${isRefunded})`,
    })
    .from(orders)
    .innerJoin(users, eq(users.id, userId))
    .where(and(sql`${lot} in (${lots})`, unindexed(where)))
    .groupBy(lot);
}

/** `condition` calls the order `one`. A plus before its status keeps SQLite on the index of lots. */
function hasOrder(lot: SQL, condition: SQL): SQL {
  return sql`exists (select 1 from ${orders} as one where one.lot = ${lot} and ${condition})`;
}

/** Nothing about the person whom an AFA order registers goes to a gateway, not even their number. */
function nameOf(order: LotTotal): string {
  return order.network === afa ? afa : describeOrder({ ...order, offer: toGsm(order.offer, 40) });
}
