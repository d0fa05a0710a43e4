import { Link, useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { listRoutedNetworks, neverReports } from "#domain/fulfilment/delivery";
import { listAllOrders, supplierChoices } from "#domain/office/order-search";
import { isAdmin } from "#domain/people/accounts";
import { getLotSummary, maxOrdersInMove } from "#domain/selling/orders";
import { networks } from "#values/networks";
import { statusChoices } from "#values/outcomes";
import { SearchCutOff } from "../admin/lists/search-cut-off";
import { GiveBackDialog } from "../admin/orders/give-back-dialog";
import { listMoveSchema, readQuestion, runListMove } from "../admin/orders/list-moves.server";
import { LotPanel } from "../admin/orders/lot-panel";
import { MoveDialog } from "../admin/orders/move-dialog";
import { OrderTable } from "../admin/orders/order-table";
import { ToCompleteNotice } from "../admin/orders/to-complete-notice";
import { chosen, readListQuery, readOrderFilters } from "../http/list-query.server";
import { datedPageOrErrorPage, valueOrErrorPage } from "../http/refusal.server";
import { forStaff } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { ListExport } from "../ui/export-links";
import { DateFilters, Filter } from "../ui/filters";
import { listAddress, SHORT_PAGES } from "../ui/list-address";
import { ListControls, Pager } from "../ui/list-controls";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Manage Orders");
export const handle: LiveHandle = { live: ["ordersUpdated"] };

export const loader = forStaff.loader(async (visit) => {
  const { shop, admin, url } = visit;
  const query = readListQuery(url, SHORT_PAGES);
  const suppliers = supplierChoices(shop);
  const supplier = chosen(url, "supplier", Object.keys(suppliers));
  const lot = url.searchParams.get("lot") || undefined;
  const store = url.searchParams.get("store") || undefined;
  const [page, summary, question, routed] = await Promise.all([
    listAllOrders(shop, admin, { ...query, ...readOrderFilters(url), lot, store, supplier }),
    lot ? getLotSummary(shop, admin, lot) : null,
    readQuestion(visit),
    listRoutedNetworks(shop),
  ]);
  return {
    page: datedPageOrErrorPage(page),
    suppliers,
    store,
    canExport: isAdmin(admin),
    question,
    routed,
    unreporting: Object.entries(suppliers).flatMap(([name, label]) =>
      neverReports(shop, name) ? { name, label } : [],
    ),
    lot: summary && { summary: valueOrErrorPage(summary), maxPerMove: maxOrdersInMove },
  };
});

export const action = forStaff.action(listMoveSchema, async (post) => {
  const done = await runListMove(post);
  return done.ok ? post.finish(listAddress(post.url), done.value) : post.refuse(done);
});

export default function Orders(): ReactElement {
  const { page, suppliers, store, canExport, question, routed, unreporting, lot } =
    useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Manage Orders" />
      {lot && <LotPanel {...lot} canGiveBack={routed.length > 0 && lot.summary.counts.waiting > 0} />}
      {store && (
        <Message tone="info" className="mb-3">
          {`Only what guests bought in ${page.rows[0] ? `the store of ${page.rows[0].storeAgent}` : "one store"}. `}
          <Link to="/admin/orders" className="link">
            Show all orders
          </Link>
        </Message>
      )}
      <ListControls sizes={SHORT_PAGES}>
        {store && <input type="hidden" name="store" value={store} />}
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
      <ToCompleteNotice orders={page.rows} unreporting={unreporting} />
      <OrderTable orders={page.rows} routed={routed} />
      <Pager page={page} />
      {canExport && <ListExport path="/admin/export/orders" />}
      {question?.status === "give_back" ? (
        <GiveBackDialog {...question} />
      ) : (
        question && <MoveDialog {...question} />
      )}
    </>
  );
}
