import {
  auditWrite,
  commit,
  type DateRange,
  type ExportFile,
  exportList,
  type Sheet,
  type Shop,
} from "#domain/kernel";
import { listAllTopUps } from "#domain/money/top-ups";
import { listLedger } from "#domain/money/wallet";
import { listAllOrders } from "#domain/office/order-search";
import { adminsOnly, isAdmin, listUsers, type User } from "#domain/people/accounts";
import { formatDay } from "#values/dates";
import type { ExportFormat } from "#values/export-formats";
import type { Page, PageRequest } from "#values/page";
import type { Result } from "#values/result";
import { ledgerSheet, orderSheet, topUpSheet, userSheet } from "./admin-sheets";
import type { Filters } from "./own-exports";

type AdminExport<Query> = (
  shop: Shop,
  admin: User,
  format: ExportFormat,
  filters: Filters<Query>,
) => Promise<Result<ExportFile>>;

export const exportAllOrders = adminExport("the orders", orderSheet, listAllOrders);
export const exportTopUps = adminExport("the top-ups", topUpSheet, listAllTopUps);
export const exportUsers = adminExport("the users", userSheet, listUsers);
export const exportLedger = adminExport("the ledger", ledgerSheet, listLedger);

/** The audit row is written before the first byte leaves, since even part of a file holds people's details. */
function adminExport<Row, Query extends PageRequest & DateRange>(
  what: string,
  sheet: Sheet<Row>,
  list: (shop: Shop, admin: User, query: Query) => Promise<Result<Page<Row>>>,
): AdminExport<Query> {
  return async (shop, admin, format, filters) => {
    if (!isAdmin(admin)) return adminsOnly;
    const { from, to }: DateRange = filters as object;
    const file = await exportList(shop, format, sheet, (page) =>
      // A cursor is already inside the period. Given both bounds, SQLite may start every page from the period's end.
      list(shop, admin, { ...filters, ...page, ...(page.cursor && { to: undefined }) } as Query),
    );
    if (!file.ok) return file;
    const action = [`exported ${what}`, from && `from ${formatDay(from)}`, to && `to ${formatDay(to)}`];
    await commit(shop.db, [auditWrite(shop, admin.id, action.filter(Boolean).join(" "))]);
    return file;
  };
}
