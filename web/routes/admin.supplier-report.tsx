import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { getSupplierReport } from "#domain/office/reports";
import { SupplierSection } from "../admin/reports/supplier-section";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { loadForPeriod } from "../periods/period.server";
import { PeriodChoice } from "../periods/period-choice";
import { ExportLinks } from "../ui/export-links";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Supplier report");
export const handle: LiveHandle = { live: ["ordersUpdated", "suppliersUpdated"] };

export const loader = forAdmins.loader(async (visit) =>
  loadForPeriod(visit, (range) => getSupplierReport(visit.shop, visit.admin, range)),
);

export default function SupplierReportPage(): ReactElement {
  const loaded = useLoaderData<typeof loader>();
  const { report } = loaded;
  return (
    <>
      <PageHeader
        title="Supplier report"
        description="Each supplier's orders on the day they were sent, against its balance."
        back={{ to: "/admin/suppliers", label: "Suppliers" }}
      >
        {report && <ExportLinks path="/admin/export/suppliers" query={{ ...report.period }} />}
      </PageHeader>
      <PeriodChoice {...loaded} />
      {report?.suppliers.length === 0 && (
        <Message tone="info">No order went to a supplier in this period. Choose a longer one.</Message>
      )}
      <div className="grid grid-cols-1 gap-8">
        {report?.suppliers.map((supplier) => (
          <SupplierSection key={supplier.name} supplier={supplier} promptMs={report.promptMs} />
        ))}
      </div>
      <p className="mt-6 text-sm text-muted">
        An order that went to two suppliers counts at both. Spend covers orders that are delivered or open, so
        a failure lowers the day of its order. Time runs from send to delivery. Balances are read every hour,
        and the charge for a failure returns to the balance on the day it fails. Any other rise counts as
        added.
      </p>
    </>
  );
}
