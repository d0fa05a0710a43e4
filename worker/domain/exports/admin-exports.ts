import { formatDay } from "#values/dates";
import type { ExportFormat } from "#values/export-formats";
import type { Page, PageRequest } from "#values/page";
import type { Result } from "#values/result";
import { listUsers } from "../accounts/list-users";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { audit } from "../audit/record";
import { commit } from "../core/batch";
import type { DateRange } from "../core/date-range";
import type { Shop } from "../core/shop";
import { listAllOrders } from "../orders/list-orders";
import { listAllTopUps } from "../top-ups/list-top-ups";
import { listLedger } from "../wallet/list-ledger";
import { ledgerSheet, orderSheet, topUpSheet, userSheet } from "./admin-sheets";
import { type ExportFile, exportList } from "./export-file";
import type { Filters } from "./own-exports";
import type { Sheet } from "./sheet";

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
    const deed = [`exported ${what}`, from && `from ${formatDay(from)}`, to && `to ${formatDay(to)}`];
    await commit(shop.db, [audit(shop, admin.id, deed.filter(Boolean).join(" "))]);
    return file;
  };
}
