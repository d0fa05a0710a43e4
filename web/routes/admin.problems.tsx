import { Link, useLoaderData } from "@remix-run/react";
import { MessageCircleWarning } from "lucide-react";
import type { ReactElement } from "react";
import { type ListedProblem, listProblems } from "#domain/selling/problems";
import { bundleName } from "#values/networks";
import { withCause } from "#values/problem-causes";
import { Note, UserCell } from "../admin/lists/list-parts";
import { chosen } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forStaff } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { ProblemBadge } from "../problems/thread";
import { ButtonLink } from "../ui/button";
import { DateTime } from "../ui/date-time";
import { EmptyState } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { type Column, PagedTable } from "../ui/table";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Problems");
export const handle: LiveHandle = { live: ["problemsUpdated"] };

const STATUSES = ["open", "closed", "refunded"] as const;
const PAGE_SIZE = 20;

export const loader = forStaff.loader(async ({ shop, admin, url }) => {
  const status = chosen(url, "status", STATUSES) ?? "open";
  const cursor = url.searchParams.get("cursor") || undefined;
  const page = await listProblems(shop, admin, { status, cursor, size: PAGE_SIZE });
  return { page: valueOrErrorPage(page), status };
});

const COLUMNS: Column<ListedProblem>[] = [
  {
    header: "Order",
    place: "title",
    cell: ({ orderReference }) => (
      <Link to={`/admin/orders/${orderReference}`} className="link row-link">
        {orderReference}
      </Link>
    ),
  },
  {
    header: "Bundle",
    cell: ({ network, offer, receiver }) => (
      <>
        {bundleName({ network, offer }, " - ")}
        <Note>{receiver}</Note>
      </>
    ),
  },
  { header: "Status", place: "corner", cell: (problem) => <ProblemBadge {...problem} /> },
  {
    header: "Message",
    place: "fullLine",
    cell: ({ cause, complaint }) => (
      <p className="line-clamp-3 wrap-anywhere">{withCause(cause, complaint)}</p>
    ),
  },
  { header: "User", place: "line", cell: (problem) => <UserCell {...problem} /> },
  { header: "Reported", place: "end", cell: ({ createdAt }) => <DateTime at={createdAt} /> },
];

export default function Problems(): ReactElement {
  const { page, status } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader
        title="Problems"
        description="Open an order to see its attempts, reply, and close or refund."
      />
      <nav aria-label="Status" className="mb-4 flex gap-2">
        {STATUSES.map((one) => (
          <ButtonLink
            key={one}
            to={`?status=${one}`}
            variant={one === status ? "primary" : "secondary"}
            size="small"
            aria-current={one === status ? "page" : undefined}
            className="capitalize"
          >
            {one}
          </ButtonLink>
        ))}
      </nav>
      <PagedTable label="Problems" columns={COLUMNS} page={page}>
        <EmptyState icon={MessageCircleWarning} title={`No ${status} problems`}>
          Buyers report a problem from an order's receipt, or with /problem in the bot.
        </EmptyState>
      </PagedTable>
    </>
  );
}
