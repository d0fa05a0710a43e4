import { Link, useLoaderData } from "@remix-run/react";
import { ReceiptText } from "lucide-react";
import type { ReactElement } from "react";
import { listUnconfirmedPayments } from "#domain/selling/checkout";
import { type BuyerOrder, listOwnOrders } from "#domain/selling/orders";
import { networks } from "#values/networks";
import { statusChoices } from "#values/outcomes";
import { NetworkName } from "../buying/network-look";
import { readListQuery, readOrderFilters } from "../http/list-query.server";
import { datedPageOrErrorPage } from "../http/refusal.server";
import { forUsers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { OrderStatus } from "../orders/order-status";
import { UnconfirmedPayments } from "../payments/unconfirmed-payments";
import { ButtonLink } from "../ui/button";
import { DateTime } from "../ui/date-time";
import { NoRecords } from "../ui/empty-state";
import { ListExport } from "../ui/export-links";
import { DateFilters, Filter } from "../ui/filters";
import { SHORT_PAGES } from "../ui/list-address";
import { ListControls } from "../ui/list-controls";
import { Money } from "../ui/money";
import { PageHeader } from "../ui/page-header";
import { type Column, PagedTable } from "../ui/table";
import { StatementLink } from "../wallet/statement-link";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Transactions");
export const handle: LiveHandle = { live: ["ordersUpdated", "CurrUserUpdated"] };

export const loader = forUsers.loader(async ({ shop, user, url }) => {
  const query = { ...readListQuery(url, SHORT_PAGES), ...readOrderFilters(url) };
  const [page, unconfirmed] = await Promise.all([
    listOwnOrders(shop, user, query),
    listUnconfirmedPayments(shop, user),
  ]);
  return { page: datedPageOrErrorPage(page), unconfirmed };
});

const COLUMNS: Column<BuyerOrder>[] = [
  { header: "ID", cell: ({ id }) => <span className="lg:text-muted">{`#${id}`}</span> },
  { header: "Network", cell: ({ network }) => <NetworkName network={network} /> },
  {
    header: "Beneficiary",
    place: "title",
    cell: ({ receiver, customerName }) => (
      <>
        {receiver}
        {customerName && (
          <span className="text-sm font-normal wrap-anywhere max-lg:ml-2 lg:block">{customerName}</span>
        )}
      </>
    ),
  },
  {
    header: "Package",
    place: "line",
    cell: ({ network, offer }) => (
      <>
        <span className="lg:hidden">{`${network} `}</span>
        {offer}
      </>
    ),
  },
  {
    header: "Amount",
    align: "right",
    place: "end",
    cell: (order) => <Money pesewas={order.pricePesewas} className="font-semibold" />,
  },
  {
    header: "Reference",
    place: "line",
    cell: ({ reference, lot, lotSize }) => (
      <>
        <Link to={`/home/orders/${reference}`} className="link row-link">
          {reference}
        </Link>
        {lotSize > 1 && (
          <Link
            to={`/home/lots/${lot}`}
            className="link row-detail block w-fit text-sm max-lg:py-3"
          >{`List of ${lotSize.toLocaleString("en")}`}</Link>
        )}
      </>
    ),
  },
  { header: "Date", place: "end", cell: ({ createdAt }) => <DateTime at={createdAt} /> },
  { header: "Status", place: "corner", cell: (order) => <OrderStatus order={order} /> },
];

export default function Transactions(): ReactElement {
  const { page, unconfirmed } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Transactions">
        <StatementLink />
      </PageHeader>
      <UnconfirmedPayments payments={unconfirmed} />
      <ListControls sizes={SHORT_PAGES}>
        <Filter name="status" label="Status" all="All statuses" choices={statusChoices} />
        <Filter name="network" label="Network" all="All networks" choices={networks} />
        <DateFilters />
      </ListControls>
      <PagedTable label="Transactions" columns={COLUMNS} page={page}>
        <NoRecords icon={ReceiptText} action={<ButtonLink to="/home">Buy a bundle</ButtonLink>}>
          The bundles that you buy will be listed here.
        </NoRecords>
      </PagedTable>
      {page.rows.length > 0 && <ListExport path="/home/my-transactions/export" />}
    </>
  );
}
