import { cleanReference, type Shop } from "#domain/kernel";
import { type ExportFile, exportList, exportRows, type SheetColumn } from "#domain/kernel/spreadsheets";
import { listStatement, type StatementLine, type StatementQuery } from "#domain/money/wallet";
import type { User } from "#domain/people/accounts";
import {
  type BuyerOrder,
  getLotRows,
  type LotRow,
  listOwnOrders,
  type OrderQuery,
} from "#domain/selling/orders";
import type { ExportFormat } from "#values/export-formats";
import { describeOutcome, type OrderState, shownStatus } from "#values/outcomes";
import type { PageRequest } from "#values/page";
import { walletRefundOf } from "#values/refunds";
import { mapOk, type Result } from "#values/result";

export type Filters<Query> = Omit<Query, keyof PageRequest>;

/** The order-list reader knows these headers, so an exported file can be uploaded to buy again. */
const bundleColumns: SheetColumn<LotRow>[] = [
  { header: "Beneficiary", kind: "phone", value: (order) => order.receiver },
  { header: "Network", kind: "text", value: (order) => order.network },
  { header: "Package", kind: "text", value: (order) => order.offer },
];

export const orderSheetColumns: SheetColumn<Omit<BuyerOrder, "canCancel">>[] = [
  { header: "Order", kind: "number", value: (order) => order.id },
  { header: "Date", kind: "time", value: (order) => order.createdAt },
  ...bundleColumns,
  { header: "Amount (GHS)", kind: "cedis", value: (order) => order.pricePesewas },
  {
    header: "Refunded (GHS)",
    kind: "cedis",
    value: (order) => (order.isRefunded ? walletRefundOf(order) : null),
  },
  { header: "Status", kind: "text", value: exportedStatus },
  { header: "Reference", kind: "text", value: (order) => order.reference },
  // Screens say "List". The heading stays, because agents' own spreadsheets and programs read it.
  { header: "Lot", kind: "text", value: (order) => (order.lotSize > 1 ? order.lot : null) },
  { header: "Reason", kind: "text", width: 40, value: (order) => order.reason },
];

/** It comes last, so that the columns which agents' own spreadsheets read keep their places. */
const customerColumn: SheetColumn<LotRow> = {
  header: "Customer name",
  kind: "text",
  width: 24,
  value: (order) => order.customerName,
};

const resultColumns: SheetColumn<LotRow>[] = [
  ...bundleColumns,
  { header: "Status", kind: "text", value: describeOutcome },
  { header: "Reference", kind: "text", value: (order) => order.reference },
  customerColumn,
];

const statementColumns: SheetColumn<StatementLine>[] = [
  { header: "Date", kind: "time", value: (line) => line.createdAt },
  { header: "What happened", kind: "text", width: 24, value: (line) => line.title },
  { header: "Detail", kind: "text", width: 40, value: (line) => line.detail },
  { header: "Reference", kind: "text", value: (line) => line.reference },
  { header: "Amount (GHS)", kind: "cedis", value: (line) => line.changePesewas },
  { header: "Balance after (GHS)", kind: "cedis", width: 20, value: (line) => line.balanceAfterPesewas },
  { header: "Change in debt (GHS)", kind: "cedis", width: 20, value: (line) => line.debtChangePesewas },
];

export function exportOwnOrders(
  shop: Shop,
  buyer: User,
  format: ExportFormat,
  filters: Filters<OrderQuery> = {},
): Promise<Result<ExportFile>> {
  return exportList(
    shop,
    format,
    { name: "Orders", columns: [...orderSheetColumns, customerColumn] },
    (page) => listOwnOrders(shop, buyer, { ...filters, ...page }),
  );
}

export function exportStatement(
  shop: Shop,
  viewer: User,
  format: ExportFormat,
  filters: Filters<StatementQuery> = {},
): Promise<Result<ExportFile>> {
  return exportList(shop, format, { name: "Statement", columns: statementColumns }, (page) =>
    listStatement(shop, viewer, { ...filters, ...page }),
  );
}

/** For an agent to send to customers, so it has no price. */
export async function exportLotResult(
  shop: Shop,
  viewer: User,
  format: ExportFormat,
  lot: string,
): Promise<Result<ExportFile>> {
  return mapOk(await getLotRows(shop, viewer, lot), (rows) =>
    exportRows(shop, format, { name: `List ${cleanReference(lot)}`, columns: resultColumns }, [rows]),
  );
}

/** Agents' own spreadsheets read this column, so an order that is being sent gets a word that they know. */
function exportedStatus(order: OrderState): string {
  const status = shownStatus(order);
  return status === "sending" ? "processing" : status;
}
