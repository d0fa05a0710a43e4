import { redirect } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { startBooksCheck } from "#domain/office/books";
import { getPeriodBooks, type PeriodBooks } from "#domain/office/reports";
import { formatCedis } from "#values/money";
import { BooksCheck } from "../admin/reports/books-check";
import { OwedCard } from "../admin/reports/owed-card";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { loadForPeriod } from "../periods/period.server";
import { PeriodChoice } from "../periods/period-choice";
import { Card } from "../ui/card";
import { ExportLinks } from "../ui/export-links";
import { FigureTable } from "../ui/figure-table";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Books");
export const handle: LiveHandle = { live: ["userUpdated"] };

export const loader = forAdmins.loader(async (visit) =>
  loadForPeriod(visit, (range) => getPeriodBooks(visit.shop, visit.admin, range)),
);

const schema = z.object({ intent: z.literal("check") });

export const action = forAdmins.action(schema, async ({ shop, admin, url, refuse }) => {
  const started = await startBooksCheck(shop, admin);
  return started.ok ? redirect(`/admin/books${url.search}`, 303) : refuse(started);
});

export default function Books(): ReactElement {
  const loaded = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Books" description="Money counts on the day that it moved." />
      <PeriodChoice {...loaded} />
      {loaded.report && <Report books={loaded.report} />}
    </>
  );
}

function Report({ books }: { books: PeriodBooks }): ReactElement {
  const { period, guests, agents, lossesPesewas } = books;
  const losses = {
    label: "Losses",
    note: "Reversals that wallets could not cover and debts written off, less what refunds repaid",
    figures: [formatCedis(lossesPesewas)],
  };
  return (
    <div className="grid grid-cols-1 items-start gap-3 md:grid-cols-2 md:grid-rows-[auto_auto_1fr] md:gap-4">
      <OwedCard title="What users are owed" owed={books} period={period} isMain />
      <Card title="Outside the wallets">
        <FigureTable label="Outside the wallets" headers={["Entry", "Amount"]} rows={[losses]} />
      </Card>
      <BooksCheck {...books} />
      <Card title="The ledger for this period">
        <div className="flex gap-2">
          <ExportLinks path="/admin/export/ledger" query={{ ...period }} />
        </div>
      </Card>
      <OwedCard
        title="What users owe the shop"
        owed={books.debts}
        period={period}
        link={{ to: "/admin/users?status=In+debt", label: "Users in debt" }}
      />
      <OwedCard
        title="What guests are owed"
        owed={guests}
        period={period}
        link={{ to: "/admin/guest-refunds", label: "Owed to guests" }}
      />
      <OwedCard title="What agents are owed: available" owed={agents.available} period={period} />
      <OwedCard title="What agents are owed: pending" owed={agents.pending} period={period} />
      <OwedCard
        title="What agents are owed: payouts waiting"
        owed={agents.payouts}
        period={period}
        link={{ to: "/admin/payouts", label: "Payouts" }}
      />
      <OwedCard title="What agents owe the shop" owed={agents.debt} period={period} />
    </div>
  );
}
