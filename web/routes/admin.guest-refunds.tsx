import { Link, useLoaderData } from "@remix-run/react";
import { CreditCard } from "lucide-react";
import type { ReactElement } from "react";
import { type ListedGuestRefund, listGuestRefunds } from "#domain/selling/checkout";
import { formatAge } from "#values/dates";
import { offerDays } from "#values/guest-refunds";
import { wordReply } from "#values/replies";
import { RefundBadge, RefundButtons } from "../admin/guest-refunds/refund-card";
import { nameOfGuest } from "../admin/guest-refunds/refund-words";
import { Note } from "../admin/lists/list-parts";
import { chosen, readListQuery } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { NoRecords } from "../ui/empty-state";
import { Filter } from "../ui/filters";
import { LONG_PAGES } from "../ui/list-address";
import { ListControls } from "../ui/list-controls";
import { Money } from "../ui/money";
import { PageHeader } from "../ui/page-header";
import { type Column, PagedTable, RowActions } from "../ui/table";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Owed to guests");
export const handle: LiveHandle = { live: ["paymentsUpdated"] };

const STATUSES = ["settled"] as const;

export const loader = forAdmins.loader(async ({ shop, admin, url }) => {
  const isSettled = chosen(url, "status", STATUSES) === "settled";
  const page = valueOrErrorPage(
    await listGuestRefunds(shop, admin, { ...readListQuery(url, LONG_PAGES), isSettled }),
  );
  const rows = page.rows.map((row) => ({ ...row, age: formatAge(shop.now() - row.createdAt) }));
  return { page: { ...page, rows } };
});

const COLUMNS: Column<ListedGuestRefund & { age: string }>[] = [
  {
    header: "Payer",
    place: "line",
    cell: (refund) => <span className="whitespace-nowrap">{nameOfGuest(refund)}</span>,
  },
  {
    header: "Age",
    align: "right",
    place: "end",
    cell: ({ age }) => age,
  },
  {
    header: "Amount",
    align: "right",
    place: "title",
    cell: ({ amountPesewas }) => <Money pesewas={amountPesewas} />,
  },
  { header: "Status", place: "corner", cell: (refund) => <RefundBadge {...refund} /> },
  {
    header: "For",
    place: "line",
    cell: ({ reference, orderReference, problem }) => (
      <>
        <Link to={`/admin/${orderReference ? "orders" : "payments"}/${reference}`} className="link">
          <span className="row-detail">{orderReference ? "Order " : "Payment "}</span>
          {reference}
        </Link>
        {problem && <Note>{wordReply(problem)}</Note>}
      </>
    ),
  },
  {
    header: "Actions",
    place: "actions",
    cell: (refund) =>
      refund.actions.length > 0 && (
        <RowActions>
          <RefundButtons {...refund} />
        </RowActions>
      ),
  },
];

export default function GuestRefunds(): ReactElement {
  const { page } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader
        title="Owed to guests"
        description={`A guest has ${offerDays} days to correct the number or take a refund. Then the refund starts by itself.`}
        back={{ to: "/admin/payments", label: "Paystack payments" }}
      />
      <ListControls searchLabel="Reference or phone" placeholder="Search" sizes={LONG_PAGES}>
        <Filter name="status" label="Status" all="Still owed" choices={STATUSES} />
      </ListControls>
      <PagedTable label="Owed to guests" columns={COLUMNS} page={page}>
        <NoRecords icon={CreditCard} searchHint="Enter a whole reference, or the payer's number.">
          A guest's rejected order is listed here, and so is a payment that bought nothing.
        </NoRecords>
      </PagedTable>
    </>
  );
}
