import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import {
  auditWrite,
  cleanReference,
  commit,
  type Database,
  keyset,
  onPage,
  read,
  type Shop,
  unindexed,
} from "#domain/kernel";
import { closeIncidentWrites, incidentsMatching } from "#domain/kernel/incidents";
import { adminsOnly, isAdmin, type User, users, viewsPayments } from "#domain/people/accounts";
import { ordersWhere } from "#domain/selling/orders";
import { isGuests } from "#values/guests";
import { incidentKinds } from "#values/incidents";
import type { Page, PageRequest } from "#values/page";
import { parsePhone } from "#values/phone";
import { mapOk, ok, type Result } from "#values/result";
import type { PaymentStatus } from "#values/statuses";
import { isDuplicateReport, type Refund, refundsOf } from "./gateway-reports";
import {
  choicesFor,
  type GuestRefundChoices,
  type ListedGuestRefund,
  toListedRefund,
} from "./guest-refunds/review";
import { recordReads, toRecord } from "./history";
import { isUnseen } from "./other-key";
import {
  describeAmount,
  findPayment,
  noSuchPayment,
  type Payment,
  paymentIncidentKinds,
  type ShownPayment,
  toShown,
} from "./payment";
import {
  type DueReversal,
  dueReversal,
  isRefundUnderWay,
  lacksAmount,
  mayEnterTotal,
  remainingAmount,
} from "./reversal";
import { boughtWith, planReversal, type ReversalPlan } from "./reverse-payment";
import { payments } from "./tables";
import { verifyPayment } from "./verify-payment";

/** The balance is zero for a guest, and in what staff see. */
type Payer = { username: string; userPhone: string; balancePesewas: number };
export type ListedPayment = ShownPayment & Payer;

export interface PaymentDetails {
  payment: ListedPayment;
  history: { id: number; detail: string; createdAt: number }[];
  incidents: { heading: string; detail: string }[];
  /** Each refund at the gateway, with its amount in words, since it may be in another currency. */
  refunds: { number: number; amount: string; status: Refund["status"] }[];
  /** What an admin may credit now, in the smallest unit of the currency that was charged. */
  creditableAmount: number | null;
  /** The next refund to book, and what booking it would do. */
  due: (DueReversal & ReversalPlan & { refund: string }) | null;
  /** A reversal is due, and the admin must find its amount. */
  lacksAmount: boolean;
  /** Paystack lists no refund, so the admin may enter the total that has gone back. */
  mayEnterTotal: boolean;
  guestRefund: ListedGuestRefund | null;
  guestChoices: GuestRefundChoices | null;
}

export interface PaymentQuery extends PageRequest {
  /** A whole reference or phone number. */
  search?: string | undefined;
  /** `unseen` gives the open ones that were started under another key. */
  status?: PaymentStatus | "unseen" | undefined;
}

/** The subquery makes SQLite start from these few, and not from all payments by time. */
const isListedUnseen = sql`${payments.id} in (select id from ${payments} where ${isUnseen})`;

export async function listPayments(
  { db }: Shop,
  admin: User,
  query: PaymentQuery,
): Promise<Result<Page<ListedPayment>>> {
  if (!viewsPayments(admin)) return adminsOnly;
  const page = keyset(payments, query);
  if (!page.ok) return page;
  const byStatus =
    query.status === "unseen" ? isListedUnseen : query.status && eq(payments.status, query.status);
  // A page from each index, since SQLite would sort all of a payer's payments to answer an `or`.
  const pageBy = (key: SQL): SQL =>
    sql`select id from ${onPage(db.select({ id: payments.id }).from(payments), and(page.value.where, key, unindexed(byStatus)), page.value)}`;
  const where = query.search
    ? sql`${payments.id} in (${sql.join(searchKeys(db, query.search).map(pageBy), sql` union all `)})`
    : and(page.value.where, byStatus);
  const rows = await onPage(withPayers(db), where, page.value);
  return ok(page.value.toPage(rows.map((row) => toListed(admin, row))));
}

export async function getPaymentDetails(
  { db }: Shop,
  admin: User,
  name: string,
): Promise<Result<PaymentDetails>> {
  if (!viewsPayments(admin)) return adminsOnly;
  const reference = cleanReference(name);
  const found = await read(db, {
    ...recordReads(db, reference),
    payment: withPayers(db).where(eq(payments.reference, reference)),
    orders: ordersWhere(db, boughtWith(db, reference)),
    incidents: incidentsMatching(db, { subject: reference, kinds: paymentIncidentKinds }),
  });
  const [payment] = found.payment;
  if (!payment) return noSuchPayment;
  const record = toRecord(found);
  const due = dueReversal(record);
  const isCreditable = payment.status === "mismatch" && !isGuests(payment) && !isRefundUnderWay(record);
  const details: PaymentDetails = {
    payment: toListed(admin, payment),
    history: found.history
      .filter(({ report }) => report?.kind !== "refund" || !isDuplicateReport(record, report))
      .map(({ id, detail, createdAt }) => ({ id, detail, createdAt })),
    incidents: found.incidents.map(({ kind, detail }) => ({ heading: incidentKinds[kind].heading, detail })),
    refunds: refundsOf(record).map(({ amount, status }, place) => ({
      number: place + 1,
      amount: describeAmount(payment, amount),
      status,
    })),
    creditableAmount: isCreditable ? remainingAmount(record) : null,
    due: due
      ? {
          ...due,
          ...planReversal(record, found.orders[0], payment.balancePesewas, due.pesewas),
          refund: describeAmount(payment, due.refundAmount),
        }
      : null,
    lacksAmount: lacksAmount(record),
    mayEnterTotal: mayEnterTotal(record),
    guestRefund: record.guestRefund ? toListedRefund(record.guestRefund) : null,
    guestChoices: choicesFor(record),
  };
  return ok(isAdmin(admin) ? details : toReadOnly(details));
}

/** What staff see: the payment and its history, without what an admin could do about it. */
function toReadOnly({ payment, history, refunds, guestRefund }: PaymentDetails): PaymentDetails {
  return {
    ...{ payment, history, refunds },
    // Paystack's reason for refusing a refund may state the shop's balance.
    guestRefund: guestRefund && { ...guestRefund, problem: "", actions: [] },
    incidents: [],
    creditableAmount: null,
    due: null,
    lacksAmount: false,
    mayEnterTotal: false,
    guestChoices: null,
  };
}

/** Asks Paystack now, however old the payment is. */
export async function verifyAgain(shop: Shop, admin: User, reference: string): Promise<Result<ShownPayment>> {
  if (!isAdmin(admin)) return adminsOnly;
  const payment = await findPayment(shop, reference);
  return payment ? mapOk(await verifyPayment(shop, payment), toShown) : noSuchPayment;
}

/** Takes a payment off the list of what needs attention, and moves no money. */
export async function dismissPayment(
  shop: Shop,
  admin: User,
  reference: string,
): Promise<Result<ShownPayment>> {
  if (!isAdmin(admin)) return adminsOnly;
  const payment = await findPayment(shop, reference);
  if (!payment) return noSuchPayment;
  await commit(shop.db, [
    ...closeIncidentWrites(shop, paymentIncidentKinds, [payment.reference], admin.id),
    auditWrite(shop, admin.id, `dismissed the alerts for payment ${payment.reference}`, payment.userId),
  ]);
  return ok(toShown(payment));
}

function withPayers(db: Database) {
  const payer = { username: users.username, userPhone: users.phone, balancePesewas: users.balancePesewas };
  return db
    .select({ ...getTableColumns(payments), ...payer })
    .from(payments)
    .innerJoin(users, eq(users.id, payments.userId));
}

function searchKeys(db: Database, search: string): SQL[] {
  const phone = parsePhone(search);
  if (!phone.ok) return [eq(payments.reference, cleanReference(search))];
  const user = db.select({ id: users.id }).from(users).where(eq(users.phone, phone.value));
  return [eq(payments.userId, user), eq(payments.payerPhone, phone.value)];
}

function toListed(
  viewer: User,
  { username, userPhone, balancePesewas, ...payment }: Payment & Payer,
): ListedPayment {
  // The guests' account has no number of its own, and its balance is what all of them are owed.
  const payer = isGuests(payment)
    ? { userPhone: payment.payerPhone ?? "", balancePesewas: 0 }
    : { userPhone, balancePesewas: isAdmin(viewer) ? balancePesewas : 0 };
  return { ...toShown(payment), username, ...payer };
}
