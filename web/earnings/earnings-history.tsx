import { ScrollText } from "lucide-react";
import type { ReactElement } from "react";
import type { EarningsLine, SaleStatus } from "#domain/money/earnings";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import type { Page } from "#values/page";
import { classNames } from "../ui/class-names";
import { DateTime } from "../ui/date-time";
import { NoRecords } from "../ui/empty-state";
import { Badge } from "../ui/status-badge";
import { type Column, PagedTable } from "../ui/table";
import type { Tone } from "../ui/tone";

const STATUSES: Record<SaleStatus, { label: string; tone: Tone }> = {
  awaiting_delivery: { label: "On its way", tone: "warning" },
  on_hold: { label: "On hold", tone: "info" },
  under_review: { label: "Being checked", tone: "warning" },
  available: { label: "Earned", tone: "success" },
  cancelled: { label: "Cancelled", tone: "neutral" },
  taken_back: { label: "Taken back", tone: "danger" },
};

const COLUMNS: Column<EarningsLine>[] = [
  { header: "Date", place: "line", cell: (line) => <When {...line} /> },
  { header: "What happened", place: "title", cell: (line) => <WhatHappened {...line} /> },
  { header: "Status", place: "end", cell: (line) => <Status {...line} /> },
  { header: "Amount", align: "right", place: "corner", cell: (line) => <Amount {...line} /> },
];

export function EarningsHistory({ page }: { page: Page<EarningsLine> }): ReactElement {
  return (
    <PagedTable label="Earnings history" columns={COLUMNS} page={page}>
      <NoRecords icon={ScrollText}>Each store sale will be listed here, with what it earned.</NoRecords>
    </PagedTable>
  );
}

/** A sale goes by what was sold. */
function WhatHappened({ kind, title, detail }: EarningsLine): ReactElement {
  const isSale = kind === "commission";
  return (
    <>
      <div className="text-sm font-semibold">{isSale ? detail : title}</div>
      {!isSale && <div className="text-xs font-normal text-muted wrap-anywhere">{detail}</div>}
    </>
  );
}

function When({ createdAt, reference }: EarningsLine): ReactElement {
  return (
    <>
      <DateTime at={createdAt} className="whitespace-nowrap" />
      <div className="text-xs text-muted">{reference}</div>
    </>
  );
}

function Status({ status, availableAt }: EarningsLine): ReactElement | null {
  if (!status) return null;
  const { label, tone } = STATUSES[status];
  return (
    <>
      <Badge tone={tone}>{label}</Badge>
      {availableAt !== null && (
        <div className="text-xs text-muted">{`Until ${formatDateTime(availableAt)}`}</div>
      )}
    </>
  );
}

function Amount({ changePesewas, status }: EarningsLine): ReactElement {
  const text = `${changePesewas > 0 ? "+" : ""}${formatCedis(changePesewas)}`;
  if (status === "cancelled") return <s className="whitespace-nowrap text-muted">{text}</s>;
  const isGain = changePesewas > 0 && (status === null || status === "available");
  return (
    <span className={classNames("font-semibold whitespace-nowrap", isGain && "text-success")}>{text}</span>
  );
}
