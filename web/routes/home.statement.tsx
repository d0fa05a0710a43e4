import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { listStatement } from "#domain/money/wallet";
import { readListQuery } from "../http/list-query.server";
import { datedPageOrErrorPage } from "../http/refusal.server";
import { requireUser } from "../http/session.server";
import { pageTitle } from "../layout/root-data";
import { ExportLinks } from "../ui/export-links";
import { DateFilters } from "../ui/filters";
import { ListControls } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";
import { BalanceCard } from "../wallet/balance-card";
import { StatementTable } from "../wallet/statement-table";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Wallet statement");

const PAGE_SIZES = [5, 10, 20, 50];

export async function loader(args: LoaderFunctionArgs) {
  const user = await requireUser(args);
  const query = readListQuery(args.request, PAGE_SIZES);
  return {
    page: datedPageOrErrorPage(await listStatement(args.context.shop, user, query)),
    size: query.size,
  };
}

export default function Statement(): ReactElement {
  const { page, size } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Wallet statement" description="Every change of your balance, newest first.">
        <ExportLinks path="/home/statement/export" />
      </PageHeader>
      <div className="mb-4">
        <BalanceCard label="Available balance" />
      </div>
      <ListControls sizes={PAGE_SIZES} size={size}>
        <DateFilters />
      </ListControls>
      <StatementTable page={page} />
    </>
  );
}
