import { Wallet } from "lucide-react";
import type { ReactElement } from "react";
import type { TopUp } from "#domain/top-ups/top-up";
import type { Page } from "#values/page";
import { DateTime } from "../ui/date-time";
import { NoRecords } from "../ui/empty-state";
import { ListControls, Pager } from "../ui/list-controls";
import { Money } from "../ui/money";
import { StatusBadge } from "../ui/status-badge";
import { type Column, Table } from "../ui/table";

const COLUMNS: Column<TopUp>[] = [
  { header: "Date", cell: ({ createdAt }) => <DateTime at={createdAt} /> },
  { header: "Reference", cell: ({ reference }) => reference },
  {
    header: "Amount",
    align: "right",
    place: "title",
    cell: ({ amountPesewas }) => <Money pesewas={amountPesewas} className="font-semibold" />,
  },
  {
    header: "Status",
    align: "right",
    place: "corner",
    cell: ({ status, reason }) => (
      <>
        <StatusBadge status={status} />
        {reason && <p className="mt-1 text-xs text-muted">{reason}</p>}
      </>
    ),
  },
];

type Props = { page: Page<TopUp>; sizes: readonly number[]; size: number };

export function TopUpHistory({ page, sizes, size }: Props): ReactElement {
  return (
    <section className="mt-6 md:mt-10">
      <h2 className="mb-3 font-bold md:text-xl">Top-up history</h2>
      <ListControls sizes={sizes} size={size} />
      <Table
        label="Top-up history"
        columns={COLUMNS}
        rows={page.rows}
        rowKey={({ id }) => id}
        empty={<NoRecords icon={Wallet}>Enter an amount above to make your first top-up.</NoRecords>}
      />
      <Pager page={page} />
    </section>
  );
}
