import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { listStatement } from "#domain/money/wallet";
import { readListQuery } from "../http/list-query.server";
import { datedPageOrErrorPage } from "../http/refusal.server";
import { forUsers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { ExportLinks } from "../ui/export-links";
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
  return { page: datedPageOrErrorPage(await listStatement(shop, user, query)) };
});

export default function Statement(): ReactElement {
  const { page } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Wallet statement" description="Every change of your balance, newest first.">
        <ExportLinks path="/home/statement/export" />
      </PageHeader>
      <div className="mb-4">
        <BalanceCard label="Available balance" />
      </div>
      <ListControls sizes={SHORT_PAGES}>
        <DateFilters />
      </ListControls>
      <StatementTable page={page} />
    </>
  );
}
