import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { listAllOrders, supplierChoices } from "#domain/office/order-search";
import { isAdmin } from "#domain/people/accounts";
import {
  getLotSummary,
  maxOrdersInMove,
  moveOrder,
  moveOrders,
  previewLotMove,
  previewMove,
} from "#domain/selling/orders";
import { networks } from "#values/networks";
import { statusChoices } from "#values/outcomes";
import { mapOk } from "#values/result";
import { plural } from "#values/text";
import { bulkReport, skippedField } from "../admin/lists/bulk-report.server";
import { SearchCutOff } from "../admin/lists/search-cut-off";
import { LotPanel } from "../admin/orders/lot-panel";
import { MoveDialog } from "../admin/orders/move-dialog";
import { MOVE_STATUSES, MOVES, wordMoveRefusal } from "../admin/orders/order-moves";
import { OrderTable } from "../admin/orders/order-table";
import { chosen, readListQuery, readOrderFilters } from "../http/list-query.server";
import { datedPageOrErrorPage, valueOrErrorPage } from "../http/refusal.server";
import { forStaff } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { ExportLinks } from "../ui/export-links";
import { DateFilters, Filter } from "../ui/filters";
import { listAddress, SHORT_PAGES } from "../ui/list-address";
import { ListControls, Pager } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Manage Orders");
export const handle: LiveHandle = { live: ["ordersUpdated"] };

/**
 * `?move=` with an `order=` for each order opens the confirmation, so new orders cannot change the selection.
 * With a `lot=` and no orders, it selects the lot's next orders that can make that move.
 */
export const loader = forStaff.loader(async ({ shop, admin, url }) => {
  const query = readListQuery(url, SHORT_PAGES);
  const suppliers = supplierChoices(shop);
  const supplier = chosen(url, "supplier", Object.keys(suppliers));
  const lot = url.searchParams.get("lot") || undefined;
  const status = chosen(url, "move", MOVE_STATUSES);
  const references = [...new Set(url.searchParams.getAll("order"))];
  const [page, summary, preview] = await Promise.all([
    listAllOrders(shop, admin, { ...query, ...readOrderFilters(url), lot, supplier }),
    lot ? getLotSummary(shop, admin, lot) : null,
    status && references.length > 0
      ? previewMove(shop, admin, references, status)
      : status && lot
        ? previewLotMove(shop, admin, lot, status)
        : null,
  ]);
  const found = preview && valueOrErrorPage(preview);
  const toMove = references.length > 0 ? references : (found?.movable.map((order) => order.reference) ?? []);
  const move = status && found ? { status, references: toMove, ...found } : null;
  return {
    page: datedPageOrErrorPage(page),
    suppliers,
    canExport: isAdmin(admin),
    move,
    lot: summary && { summary: valueOrErrorPage(summary), maxPerMove: maxOrdersInMove },
  };
});

const moveSchema = z.object({
  move: z.enum(MOVE_STATUSES),
  order: z.array(z.string()),
  skipped: skippedField,
  reason: z.string().optional(),
  idempotencyKey: z.string(),
});

export const action = forStaff.action(moveSchema, async ({ shop, admin, url, input, refuse, finish }) => {
  const { move: status, order: references, skipped, reason, idempotencyKey } = input;
  const { done } = MOVES[status];
  const move = { status, reason, idempotencyKey };
  const single = references.length === 1 && skipped.length === 0 ? references[0] : undefined;
  const outcome = single
    ? mapOk(await moveOrder(shop, admin, single, move), ({ reference }) => `Order ${reference} ${done}.`)
    : mapOk(await moveOrders(shop, admin, references, move), (result) =>
        bulkReport(`${plural(result.moved.length, "order")} ${done}.`, [...skipped, ...result.skipped]),
      );
  return outcome.ok ? finish(listAddress(url), outcome.value) : refuse(wordMoveRefusal(outcome));
});

export default function Orders(): ReactElement {
  const { page, suppliers, canExport, move, lot } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Manage Orders">
        {canExport && <ExportLinks path="/admin/export/orders" />}
      </PageHeader>
      {lot && <LotPanel {...lot} />}
      <ListControls sizes={SHORT_PAGES}>
        {lot && <input type="hidden" name="lot" value={lot.summary.lot} />}
        <Filter name="status" label="Status" all="All statuses" choices={statusChoices} />
        <Filter name="network" label="Network" all="All networks" choices={networks} />
        <Filter
          name="supplier"
          label="Supplier"
          all="All suppliers"
          choices={Object.keys(suppliers)}
          labels={suppliers}
        />
        <DateFilters />
      </ListControls>
      <SearchCutOff
        page={page}
        canExport={canExport}
        keys="a whole reference (yours or a supplier's), batch code, phone number or username"
      />
      <OrderTable orders={page.rows} />
      <Pager page={page} />
      {move && <MoveDialog {...move} />}
    </>
  );
}
