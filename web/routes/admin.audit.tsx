import { Link, useLoaderData } from "@remix-run/react";
import { History } from "lucide-react";
import type { ReactElement } from "react";
import { type AuditEntry, type AuditPerson, listAuditLog } from "#domain/office/reports";
import { guestAccountId } from "#values/guests";
import { readListQuery } from "../http/list-query.server";
import { datedPageOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { DateTime } from "../ui/date-time";
import { NoRecords } from "../ui/empty-state";
import { DateFilters } from "../ui/filters";
import { LONG_PAGES } from "../ui/list-address";
import { ListControls } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";
import { type Column, PagedTable } from "../ui/table";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Audit log");

export const loader = forAdmins.loader(async ({ shop, admin, url }) => {
  const { search: person, ...query } = readListQuery(url, LONG_PAGES);
  const page = await listAuditLog(shop, admin, { ...query, person });
  return { page: datedPageOrErrorPage(page) };
});

const COLUMNS: Column<AuditEntry>[] = [
  {
    header: "When",
    place: "corner",
    cell: ({ createdAt }) => (
      <DateTime at={createdAt} className="text-muted max-lg:text-xs lg:whitespace-nowrap" />
    ),
  },
  { header: "Who", place: "title", cell: ({ actor }) => (actor ? <Person {...actor} /> : "The shop") },
  {
    header: "Did what",
    place: "line",
    cell: ({ action }) => <p className="wrap-anywhere first-letter:uppercase">{action}</p>,
  },
  {
    header: "To whom",
    place: "line",
    isLabelled: true,
    cell: ({ subject }) => subject && <Person {...subject} />,
  },
];

export default function AuditLog(): ReactElement {
  const { page } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Audit log" description="Who did what to whom. Choose a name to follow one person." />
      <ListControls searchLabel="Username or phone" placeholder="Person" sizes={LONG_PAGES}>
        <DateFilters />
      </ListControls>
      <PagedTable label="Audit log" columns={COLUMNS} page={page}>
        <NoRecords icon={History} searchHint="Enter a whole username or phone number, or try other dates.">
          What admins do to orders, wallets and users will be listed here.
        </NoRecords>
      </PagedTable>
    </>
  );
}

function Person({ id, username, phone }: AuditPerson): ReactElement {
  return (
    <>
      <Link
        to={`?q=${id === guestAccountId ? "guest" : phone}`}
        className="link wrap-anywhere lg:block lg:w-max lg:max-w-44"
      >
        {username}
      </Link>{" "}
      {phone !== username && <span className="text-xs font-normal text-muted">{phone}</span>}
    </>
  );
}
