import { data, redirect } from "@remix-run/cloudflare";
import { Link, useLoaderData } from "@remix-run/react";
import { ListChecks } from "lucide-react";
import type { ReactElement } from "react";
import { getDeliveryOutlook, waitNotices } from "#domain/fulfilment/delivery-times";
import { getLotNewNumberWait } from "#domain/fulfilment/number-check";
import { getLot, type ShownLotRow } from "#domain/selling/orders";
import { formatDateTime } from "#values/dates";
import { outcomeLabels, outcomes } from "#values/outcomes";
import { formatPhone } from "#values/phone";
import { releaseListKey } from "../cart/key-cookie.server";
import { chosen } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forUsers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { LotProgress } from "../orders/lot-progress";
import { OrderBadges } from "../orders/order-status";
import { WaitMessages } from "../orders/wait-messages";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { ExportLinks } from "../ui/export-links";
import { Pager } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";
import { ShareButtons } from "../ui/share-buttons";

type LotData = Awaited<ReturnType<typeof loader>>["data"];

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("List");
/** A big lot changes many times a second for minutes, and each reload costs the buyer mobile data. */
export const handle: LiveHandle<LotData> = {
  live: ["deliveryTimesUpdated"],
  subject: ({ summary }) => summary.lot,
};

export const loader = forUsers.loader(async ({ shop, user, request, url, params }) => {
  const query = {
    outcome: chosen(url, "show", outcomes),
    cursor: url.searchParams.get("cursor") || undefined,
  };
  const [found, outlook, newNumbers] = await Promise.all([
    getLot(shop, user, params.lot ?? "", query),
    getDeliveryOutlook(shop),
    getLotNewNumberWait(shop, user, params.lot ?? ""),
  ]);
  const { open, ...lot } = valueOrErrorPage(found);
  const headers = await releaseListKey(shop, user, request);
  if (lot.summary.size === 1) throw redirect(`/home/orders/${lot.summary.lot}`, { headers });
  const notices = waitNotices(outlook, open, newNumbers);
  return data({ ...lot, notices, shown: query.outcome ?? null }, { headers });
});

export default function Lot(): ReactElement {
  const { summary, page, notices, shown } = useLoaderData<LotData>();
  const { lot, size, counts, createdAt } = summary;
  const path = `/home/lots/${lot}`;
  const version = `${lot} ${counts.delivered} ${counts.failed}`;
  return (
    <>
      <PageHeader
        title={`List ${lot}`}
        description={`Placed ${formatDateTime(createdAt)}`}
        back={{ to: "/home/my-transactions", label: "Transactions" }}
      />
      <div className="grid items-start gap-4 lg:grid-cols-[24rem_1fr]">
        <Card>
          <LotProgress summary={summary} />
          <WaitMessages notices={notices} />
          <h2 className="mt-4 border-t border-line pt-4 text-sm font-semibold">
            Result for your customers <span className="font-normal text-muted">(no prices)</span>
          </h2>
          <div className="mt-2 flex flex-wrap gap-2 *:grow">
            <ShareButtons text={{ url: `${path}/result`, version }} what="the result" />
          </div>
          <div className="mt-2 grid grid-cols-2 gap-2">
            <ExportLinks path={`${path}/result`} />
          </div>
        </Card>
        <div className="min-w-0">
          <nav aria-label="Show" className="mb-3 grid grid-cols-2 gap-2 sm:flex sm:flex-wrap">
            {[null, ...outcomes].map((outcome) => (
              <ButtonLink
                key={outcome}
                to={outcome ? `${path}?show=${outcome}` : path}
                variant={outcome === shown ? "primary" : "secondary"}
                size="small"
                aria-current={outcome === shown}
                replace
                preventScrollReset
              >
                {`${outcome ? outcomeLabels[outcome] : "All"} (${(outcome ? counts[outcome] : size).toLocaleString("en")})`}
              </ButtonLink>
            ))}
          </nav>
          {page.rows.length > 0 ? (
            <ul
              aria-label="Orders"
              className="divide-y divide-line rounded-2xl border border-line bg-surface"
            >
              {page.rows.map((order) => (
                <OrderRow key={order.id} order={order} />
              ))}
            </ul>
          ) : (
            <EmptyState icon={ListChecks} title="No orders here">
              Choose All to see every order in this list.
            </EmptyState>
          )}
          {(page.next || page.previous) && <Pager page={page} />}
        </div>
      </div>
    </>
  );
}

function OrderRow({ order }: { order: ShownLotRow }): ReactElement {
  return (
    <li>
      <Link
        to={`/home/orders/${order.reference}`}
        className="flex items-center justify-between gap-3 px-4 py-2.5"
      >
        <div className="min-w-0 wrap-anywhere">
          <div className="font-semibold whitespace-nowrap">{formatPhone(order.receiver)}</div>
          {order.customerName && <div className="text-sm">{order.customerName}</div>}
          <div className="text-sm text-muted">{`${order.network} ${order.offer}`}</div>
          {order.reason && <div className="text-sm text-danger">{order.reason}</div>}
        </div>
        <OrderBadges order={order} />
      </Link>
    </li>
  );
}
