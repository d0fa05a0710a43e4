import { Link, useLoaderData } from "@remix-run/react";
import { CreditCard } from "lucide-react";
import type { ReactElement } from "react";
import { isAdmin } from "#domain/people/accounts";
import { type ListedPayment, listPayments } from "#domain/selling/checkout";
import { guestRefundsPath } from "#values/guest-refunds";
import { paymentStatuses } from "#values/statuses";
import { UserCell } from "../admin/lists/list-parts";
import { PAYMENT_STATUS_LABELS } from "../admin/payments/status-labels";
import { chosen, readListQuery } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forPaymentViewers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { PaymentBadge } from "../payments/payment-status";
import { ButtonLink } from "../ui/button";
import { DateTime } from "../ui/date-time";
import { NoRecords } from "../ui/empty-state";
import { Filter } from "../ui/filters";
import { LONG_PAGES } from "../ui/list-address";
import { ListControls } from "../ui/list-controls";
import { Money } from "../ui/money";
import { PageHeader } from "../ui/page-header";
import { type Column, PagedTable } from "../ui/table";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Paystack payments");
export const handle: LiveHandle = { live: ["paymentsUpdated"] };

const STATUSES = [...paymentStatuses, "unseen"] as const;

export const loader = forPaymentViewers.loader(async ({ shop, admin, url }) => {
  const query = readListQuery(url, LONG_PAGES);
  const status = chosen(url, "status", STATUSES);
  const page = await listPayments(shop, admin, { ...query, status });
  return { page: valueOrErrorPage(page), isStaff: !isAdmin(admin) };
});

const COLUMNS: Column<ListedPayment>[] = [
  {
    header: "Reference",
    place: "line",
    cell: ({ reference }) => (
      <Link to={`/admin/payments/${reference}`} className="link row-link">
        {reference}
      </Link>
    ),
  },
  { header: "Date", place: "end", cell: ({ createdAt }) => <DateTime at={createdAt} /> },
  { header: "Payer", place: "line", cell: (payment) => <UserCell {...payment} /> },
  { header: "For", cell: ({ description }) => description },
  {
    header: "Total",
    align: "right",
    place: "title",
    cell: ({ totalPesewas }) => <Money pesewas={totalPesewas} />,
  },
  { header: "Status", place: "corner", cell: (payment) => <PaymentBadge payment={payment} /> },
];

export default function Payments(): ReactElement {
  const { page, isStaff } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Paystack payments" description="Card and mobile-money checkouts.">
        {!isStaff && (
          <ButtonLink to={guestRefundsPath} variant="soft" size="small">
            Owed to guests
          </ButtonLink>
        )}
      </PageHeader>
      <ListControls searchLabel="Reference or phone" placeholder="Search" sizes={LONG_PAGES}>
        <Filter
          name="status"
          label="Status"
          all="All statuses"
          choices={STATUSES}
          labels={{ ...PAYMENT_STATUS_LABELS, unseen: "Under another key" }}
        />
      </ListControls>
      <PagedTable label="Payments" columns={COLUMNS} page={page}>
        <NoRecords icon={CreditCard} searchHint="Enter a whole reference or phone number.">
          Each checkout will be listed here, paid or not.
        </NoRecords>
      </PagedTable>
    </>
  );
}
