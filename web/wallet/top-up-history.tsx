import { Link } from "@remix-run/react";
import { Wallet } from "lucide-react";
import type { ReactElement } from "react";
import type { HistoryLine } from "#domain/selling/checkout";
import { formatCedis } from "#values/money";
import type { Page } from "#values/page";
import { DateTime } from "../ui/date-time";
import { NoRecords } from "../ui/empty-state";
import { SHORT_PAGES } from "../ui/list-address";
import { ListControls } from "../ui/list-controls";
import { Money } from "../ui/money";
import { StatusBadge } from "../ui/status-badge";
import { type Column, PagedTable } from "../ui/table";

const COLUMNS: Column<HistoryLine>[] = [
  { header: "Date", place: "line", cell: ({ createdAt }) => <DateTime at={createdAt} /> },
  {
    header: "Reference",
    place: "end",
    cell: ({ id, isInstant }) =>
      isInstant ? (
        <Link to={`/home/payments/${id}`} className="link row-link wrap-anywhere">
          {id}
        </Link>
      ) : (
        id
      ),
  },
  {
    header: "Amount",
    align: "right",
    place: "title",
    cell: ({ amountPesewas, askedPesewas }) => (
      <>
        <Money pesewas={amountPesewas} className="font-semibold" />
        <Note text={askedPesewas !== null && `Asked for ${formatCedis(askedPesewas)}`} />
      </>
    ),
  },
  {
    header: "Status",
    align: "right",
    place: "corner",
    cell: ({ status, reason, isInstant, reversedPesewas }) => (
      <>
        <StatusBadge status={status} />
        <Note text={isInstant ? "Instant" : reason} />
        <Note text={reversedPesewas > 0 && `${formatCedis(reversedPesewas)} sent back`} />
      </>
    ),
  },
];

export function TopUpHistory({ page }: { page: Page<HistoryLine> }): ReactElement {
  return (
    <section className="mt-6 md:mt-10">
      <h2 className="mb-3 font-bold md:text-xl">Top-up history</h2>
      <ListControls sizes={SHORT_PAGES} />
      <PagedTable label="Top-up history" columns={COLUMNS} page={page}>
        <NoRecords icon={Wallet}>Enter an amount above to make your first top-up.</NoRecords>
      </PagedTable>
    </section>
  );
}

function Note({ text }: { text: string | false }): ReactElement | null {
  return text ? <p className="mt-1 text-xs font-normal text-muted">{text}</p> : null;
}
