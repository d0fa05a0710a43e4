import { orderSupplierReference, supplierLabel } from "#domain/fulfilment/suppliers";
import { auditWrite, commit, type DateRange, type Shop } from "#domain/kernel";
import { type ExportFile, exportList, type Sheet } from "#domain/kernel/spreadsheets";
import { listAllPayouts, type Payout } from "#domain/money/payouts";
import { listAllTopUps, type TopUp } from "#domain/money/top-ups";
import { balanceChange, type LedgerLine, listLedger } from "#domain/money/wallet";
import { listAllOrders } from "#domain/office/order-search";
import { adminsOnly, isAdmin, listUsers, type User } from "#domain/people/accounts";
import { chargeOf, type Order } from "#domain/selling/orders";
import { formatDay } from "#values/dates";
import { realEmail } from "#values/email";
import type { ExportFormat } from "#values/export-formats";
import { levelLabel } from "#values/levels";
import type { Page, PageRequest } from "#values/page";
import type { Result } from "#values/result";
import { type Filters, orderSheetColumns } from "./own-exports";

type AdminExport<Query> = (
  shop: Shop,
  admin: User,
  format: ExportFormat,
  filters: Filters<Query>,
) => Promise<Result<ExportFile>>;

const orderSheet = (shop: Shop): Sheet<Order> => ({
  name: "All orders",
  columns: [
    ...orderSheetColumns,
    { header: "Cost (GHS)", kind: "cedis", value: (order) => order.costPesewas || null },
    { header: "Buyer", kind: "text", value: (order) => order.username },
    { header: "Supplier", kind: "text", value: ({ supplier }) => supplier && supplierLabel(shop, supplier) },
    {
      header: "Supplier's reference",
      kind: "text",
      width: 26,
      value: (order) => orderSupplierReference(shop, order),
    },
    { header: "Charge (GHS)", kind: "cedis", value: chargeOf },
    { header: "Delivered", kind: "time", value: deliveredAt },
    { header: "Seconds to deliver", kind: "number", width: 20, value: secondsToDeliver },
    { header: "Guest's number", kind: "phone", value: (order) => order.payerPhone },
    { header: "Store's agent", kind: "text", value: (order) => order.storeAgent },
    {
      header: "Commission (GHS)",
      kind: "cedis",
      width: 20,
      value: (order) => (order.storeId ? order.commissionPesewas : null),
    },
  ],
});

function deliveredAt({ status, actedAt }: Order): number | null {
  return status === "completed" ? actedAt : null;
}

/** From payment, so that it is what the buyer waited, and an order delivered by hand has one too. */
function secondsToDeliver(order: Order): number | null {
  const at = deliveredAt(order);
  return at === null ? null : Math.round((at - order.createdAt) / 1000);
}

const topUpSheet: Sheet<TopUp> = {
  name: "Topups",
  columns: [
    { header: "Date", kind: "time", value: (topUp) => topUp.createdAt },
    { header: "Reference", kind: "text", value: (topUp) => topUp.reference },
    { header: "User", kind: "text", value: (topUp) => topUp.username },
    { header: "Phone", kind: "phone", value: (topUp) => topUp.userPhone },
    { header: "Amount (GHS)", kind: "cedis", value: (topUp) => topUp.amountPesewas },
    { header: "Status", kind: "text", value: (topUp) => topUp.status },
    { header: "Transaction id", kind: "text", value: (topUp) => topUp.transactionId },
    { header: "Reason", kind: "text", width: 40, value: (topUp) => topUp.reason },
  ],
};

const payoutSheet: Sheet<Payout> = {
  name: "Payouts",
  columns: [
    { header: "Date", kind: "time", value: (payout) => payout.createdAt },
    { header: "Reference", kind: "text", value: (payout) => payout.reference },
    { header: "Agent", kind: "text", value: (payout) => payout.username },
    { header: "Amount (GHS)", kind: "cedis", value: (payout) => payout.amountPesewas },
    { header: "To", kind: "phone", value: (payout) => payout.phone },
    { header: "Network", kind: "text", value: (payout) => payout.network },
    { header: "Payee's name", kind: "text", width: 30, value: (payout) => payout.payeeName },
    { header: "Status", kind: "text", value: (payout) => payout.status },
    { header: "Paystack transfer", kind: "text", width: 24, value: (payout) => payout.transferCode },
    { header: "By hand", kind: "text", value: (payout) => (payout.isByHand ? "Yes" : "") },
    { header: "Reason", kind: "text", width: 40, value: (payout) => payout.reason },
  ],
};

const userSheet: Sheet<User> = {
  name: "Users",
  columns: [
    { header: "Joined", kind: "time", value: (user) => user.createdAt },
    { header: "Username", kind: "text", value: (user) => user.username },
    { header: "First name", kind: "text", value: (user) => user.firstName },
    { header: "Last name", kind: "text", value: (user) => user.lastName },
    { header: "Phone", kind: "phone", value: (user) => user.phone },
    { header: "E-mail", kind: "text", width: 30, value: (user) => realEmail(user.email) },
    { header: "Level", kind: "text", value: levelLabel },
    { header: "Status", kind: "text", value: (user) => user.status },
    { header: "Balance (GHS)", kind: "cedis", value: (user) => user.balancePesewas },
    { header: "Debt (GHS)", kind: "cedis", value: (user) => user.debtPesewas },
  ],
};

const ledgerSheet: Sheet<LedgerLine> = {
  name: "Ledger",
  columns: [
    { header: "Transfer", kind: "number", value: (line) => line.id },
    { header: "Date", kind: "time", value: (line) => line.createdAt },
    { header: "Kind", kind: "text", value: (line) => line.kind },
    { header: "Reference", kind: "text", value: (line) => line.cause },
    { header: "User", kind: "text", value: (line) => line.username },
    { header: "From", kind: "text", value: (line) => line.fromAccount },
    { header: "To", kind: "text", value: (line) => line.toAccount },
    { header: "Amount (GHS)", kind: "cedis", value: (line) => line.amountPesewas },
    { header: "Wallet change (GHS)", kind: "cedis", width: 20, value: balanceChange },
    { header: "Balance after (GHS)", kind: "cedis", width: 20, value: (line) => line.balanceAfterPesewas },
    { header: "Detail", kind: "text", width: 40, value: (line) => line.memo },
  ],
};

export const exportAllOrders = adminExport("the orders", orderSheet, listAllOrders);
export const exportTopUps = adminExport("the top-ups", () => topUpSheet, listAllTopUps);
export const exportPayouts = adminExport("the payouts", () => payoutSheet, listAllPayouts);
export const exportUsers = adminExport("the users", () => userSheet, listUsers);
export const exportLedger = adminExport("the ledger", () => ledgerSheet, listLedger);

/** The audit row is written before the first byte leaves, since even part of a file holds people's details. */
function adminExport<Row, Query extends PageRequest & DateRange>(
  what: string,
  sheetOf: (shop: Shop) => Sheet<Row>,
  list: (shop: Shop, admin: User, query: Query) => Promise<Result<Page<Row>>>,
): AdminExport<Query> {
  return async (shop, admin, format, filters) => {
    if (!isAdmin(admin)) return adminsOnly;
    const { from, to }: DateRange = filters as object;
    const file = await exportList(shop, format, sheetOf(shop), (page) =>
      // A cursor is already inside the period. Given both bounds, SQLite may start every page from the period's end.
      list(shop, admin, { ...filters, ...page, ...(page.cursor && { to: undefined }) } as Query),
    );
    if (!file.ok) return file;
    const action = [`exported ${what}`, from && `from ${formatDay(from)}`, to && `to ${formatDay(to)}`];
    await commit(shop.db, [auditWrite(shop, admin.id, action.filter(Boolean).join(" "))]);
    return file;
  };
}
