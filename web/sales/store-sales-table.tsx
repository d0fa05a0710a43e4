import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { StoreSale } from "#domain/selling/sales";
import { bundleName } from "#values/networks";
import type { Page } from "#values/page";
import { formatPhone } from "#values/phone";
import { OrderStatus } from "../orders/order-status";
import { DateTime } from "../ui/date-time";
import { Money } from "../ui/money";
import { Badge } from "../ui/status-badge";
import { type Column, PagedTable } from "../ui/table";

const COLUMNS: Column<StoreSale>[] = [
  { header: "Receiver", place: "title", cell: ({ receiver }) => formatPhone(receiver) },
  { header: "Bundle", place: "line", cell: bundleName },
  {
    header: "Price",
    align: "right",
    place: "end",
    isLabelled: true,
    cell: ({ pricePesewas }) => <Money pesewas={pricePesewas} />,
  },
  { header: "Date", place: "line", cell: ({ createdAt }) => <DateTime at={createdAt} /> },
  {
    header: "Profit",
    align: "right",
    place: "end",
    isLabelled: true,
    cell: ({ commissionPesewas }) => <Money pesewas={commissionPesewas} className="font-semibold" />,
  },
  {
    header: "Status",
    place: "corner",
    cell: (sale) =>
      sale.isReversed ? <Badge tone="warning">Payment reversed</Badge> : <OrderStatus order={sale} />,
  },
];

export function StoreSalesTable({ page }: { page: Page<StoreSale> }): ReactElement {
  return (
    <section className="mt-4">
      <h2 className="mb-3 font-semibold">Latest sales in your store</h2>
      <PagedTable label="Store sales" columns={COLUMNS} page={page}>
        <p className="text-sm text-muted">
          None yet. Share the link to{" "}
          <Link to="/home/store" className="link">
            your store
          </Link>
          , and what your customers buy there is listed here.
        </p>
      </PagedTable>
    </section>
  );
}
