import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { exportAllOrders, exportLedger, exportTopUps, exportUsers } from "#domain/office/exports";
import { levelNamed, userStatuses } from "#values/levels";
import { refuse } from "#values/result";
import { topUpStatuses } from "#values/statuses";
import { download } from "../http/download.server";
import { chosen, readFilters, readOrderFilters } from "../http/list-query.server";
import { requireAdmin } from "../http/session.server";

/** Takes the same filters as the list that links to it. */
export async function loader(args: LoaderFunctionArgs): Promise<Response> {
  const admin = await requireAdmin(args);
  const {
    request,
    context: { shop },
  } = args;
  const url = new URL(request.url);
  const filters = readFilters(request);
  return download(request, async (format) => {
    switch (args.params.list) {
      case "orders": {
        const lot = url.searchParams.get("lot") || undefined;
        return exportAllOrders(shop, admin, format, { ...readOrderFilters(request), lot });
      }
      case "top-ups":
        return exportTopUps(shop, admin, format, {
          ...filters,
          status: chosen(url, "status", topUpStatuses),
        });
      case "users": {
        const level = levelNamed(url.searchParams.get("level") ?? "");
        return exportUsers(shop, admin, format, {
          ...filters,
          level,
          status: chosen(url, "status", userStatuses),
        });
      }
      case "ledger":
        return exportLedger(shop, admin, format, { from: filters.from, to: filters.to });
      default:
        return refuse("not_found", "The exports are orders, top-ups, users and ledger.");
    }
  });
}
