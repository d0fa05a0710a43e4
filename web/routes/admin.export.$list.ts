import {
  exportAllOrders,
  exportLedger,
  exportPayouts,
  exportSupplierReport,
  exportTopUps,
  exportUsers,
} from "#domain/office/exports";
import { supplierChoices } from "#domain/office/order-search";
import { levelNamed, userStatuses } from "#values/levels";
import { payoutStatuses } from "#values/payouts";
import { refuse } from "#values/result";
import { topUpStatuses } from "#values/statuses";
import { download } from "../http/download.server";
import { chosen, readFilters, readOrderFilters } from "../http/list-query.server";
import { forAdmins } from "../http/route.server";

/** Takes the same filters as the list that links to it. */
export const loader = forAdmins.loader(async ({ shop, admin, url, params }) => {
  const filters = readFilters(url);
  return download(url, async (format) => {
    switch (params.list) {
      case "orders": {
        const lot = url.searchParams.get("lot") || undefined;
        const store = url.searchParams.get("store") || undefined;
        const supplier = chosen(url, "supplier", Object.keys(supplierChoices(shop)));
        return exportAllOrders(shop, admin, format, { ...readOrderFilters(url), lot, store, supplier });
      }
      case "top-ups": {
        const status = chosen(url, "status", topUpStatuses);
        return exportTopUps(shop, admin, format, { ...filters, status });
      }
      case "payouts": {
        const status = chosen(url, "status", payoutStatuses);
        return exportPayouts(shop, admin, format, { ...filters, status });
      }
      case "users": {
        const level = levelNamed(url.searchParams.get("level") ?? "");
        const status = chosen(url, "status", userStatuses);
        return exportUsers(shop, admin, format, { ...filters, level, status });
      }
      case "ledger":
        return exportLedger(shop, admin, format, { from: filters.from, to: filters.to });
      case "suppliers":
        return exportSupplierReport(shop, admin, format, filters);
      default:
        return refuse("not_found", "The exports are orders, top-ups, payouts, users, ledger and suppliers.");
    }
  });
});
