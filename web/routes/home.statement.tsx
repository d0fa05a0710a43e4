import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { getEarnings } from "#domain/money/earnings";
import { listStatement } from "#domain/money/wallet";
import { readListQuery } from "../http/list-query.server";
import { datedPageOrErrorPage } from "../http/refusal.server";
import { forUsers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { ButtonLink } from "../ui/button";
import { ListExport } from "../ui/export-links";
import { DateFilters } from "../ui/filters";
import { SHORT_PAGES } from "../ui/list-address";
import { ListControls } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";
import { BalanceCard } from "../wallet/balance-card";
import { StatementTable } from "../wallet/statement-table";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Wallet statement");

export const loader = forUsers.loader(async ({ shop, user, url }) => {
  const query = readListQuery(url, SHORT_PAGES);
  const [page, earnings] = await Promise.all([listStatement(shop, user, query), getEarnings(shop, user)]);
  // A former agent has no My store tab, and this is her way to what she earned.
  const hasEarnings = earnings.availablePesewas + earnings.pendingPesewas > 0;
  return { page: datedPageOrErrorPage(page), hasEarnings };
});

export default function Statement(): ReactElement {
  const { page, hasEarnings } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Wallet statement" description="Every change of your balance, newest first." />
      <div className="mb-4">
        <BalanceCard label="Available balance">
          {hasEarnings && (
            <ButtonLink to="/home/store/earnings" variant="secondary" size="small">
              Your earnings
            </ButtonLink>
          )}
        </BalanceCard>
      </div>
      <ListControls sizes={SHORT_PAGES}>
        <DateFilters />
      </ListControls>
      <StatementTable page={page} />
      {page.rows.length > 0 && <ListExport path="/home/statement/export" />}
    </>
  );
}
