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
  awaiting_delivery: { label: "Awaiting delivery", tone: "warning" },
  on_hold: { label: "On hold", tone: "info" },
  under_review: { label: "Being checked", tone: "warning" },
  available: { label: "Earned", tone: "success" },
  taken_back: { label: "Taken back", tone: "danger" },
};

const COLUMNS: Column<EarningsLine>[] = [
  { header: "Date", cell: ({ createdAt }) => <DateTime at={createdAt} className="lg:whitespace-nowrap" /> },
  { header: "What happened", place: "title", cell: (line) => <WhatHappened {...line} /> },
  { header: "Reference", cell: ({ reference }) => reference },
  { header: "Amount", align: "right", place: "corner", cell: (line) => <Amount {...line} /> },
];

export function EarningsHistory({ page }: { page: Page<EarningsLine> }): ReactElement {
  return (
    <PagedTable label="Earnings history" columns={COLUMNS} page={page}>
      <NoRecords icon={ScrollText}>Each store sale will be listed here, with what it earned.</NoRecords>
    </PagedTable>
  );
}

function WhatHappened({ title, detail, status, availableAt }: EarningsLine): ReactElement {
  const notes = [detail, availableAt !== null && `Available ${formatDateTime(availableAt)}`].filter(Boolean);
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 font-semibold">
        {title}
        {status && <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>}
      </div>
      <div className="text-sm font-normal text-muted wrap-anywhere">{notes.join(". ")}</div>
    </>
  );
}

function Amount({ changePesewas, status, isCancelled }: EarningsLine): ReactElement {
  const text = `${changePesewas > 0 ? "+" : ""}${formatCedis(changePesewas)}`;
  if (isCancelled) return <s className="whitespace-nowrap text-muted">{text}</s>;
  const isGain = changePesewas > 0 && (status === null || status === "available");
  return (
    <span className={classNames("font-semibold whitespace-nowrap", isGain && "text-success")}>{text}</span>
  );
}
