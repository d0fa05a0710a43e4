import { Link } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import type { SupplierDays, SupplierFigures } from "#domain/office/reports";
import { formatDateTime, formatDay, minuteMs } from "#values/dates";
import { formatCedis } from "#values/money";
import { Card } from "../../ui/card";
import { type Column, Table } from "../../ui/table";
import { Note } from "../lists/list-parts";
import {
  describeDifference,
  describeOutcomes,
  describeSpend,
  explainDifference,
  formatSpeed,
} from "./supplier-words";

type Day = SupplierDays["days"][number];
type Props = { supplier: SupplierDays; promptMs: number };

/** One supplier's totals for the period, with its days a tap away so that suppliers can be compared. */
export function SupplierSection({ supplier, promptMs }: Props): ReactElement {
  const { name, label, total, days } = supplier;
  const describePrompt = ({ speed }: SupplierFigures): string =>
    speed ? `${speed.promptPercent}% within ${promptMs / minuteMs} min` : "";
  return (
    <section aria-label={label}>
      <div className="mb-2 flex items-center justify-between gap-3">
        <h2 className="text-lg font-bold">{label}</h2>
        <Link to={`/admin/orders?supplier=${name}`} className="link py-3 text-sm">
          Its orders
        </Link>
      </div>
      <Card>
        <dl className="grid grid-cols-2 gap-4 sm:grid-cols-3">
          <Figure label="Sent" note={describeOutcomes(total)}>
            {total.sent.toLocaleString("en")}
          </Figure>
          <Figure label="Average time" note={describePrompt(total)}>
            {total.speed ? formatSpeed(total.speed.meanMs) : "None yet"}
          </Figure>
          <Figure label="Spend" note={describeSpend(total)}>
            {formatCedis(total.spentPesewas)}
          </Figure>
        </dl>
        <PeriodBalance {...supplier} />
      </Card>
      <details open={days.length === 1} className="mt-1">
        <summary className="link w-fit cursor-pointer py-3 text-sm">{`${label} by day`}</summary>
        <Table
          label={`${label} by day`}
          columns={[...orderColumns(describePrompt), ...(total.balance ? BALANCE_COLUMNS : [])]}
          rows={days}
          rowKey={({ day }) => day}
          empty={null}
        />
      </details>
    </section>
  );
}

function Figure({
  label,
  note,
  children,
}: {
  label: string;
  note: string;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="max-sm:last:col-span-2">
      <dt className="text-sm text-muted">{label}</dt>
      <dd className="text-2xl font-bold tracking-tight">{children}</dd>
      <dd className="text-sm text-muted">{note}</dd>
    </div>
  );
}

function PeriodBalance({
  total: { balance, estimatedPesewas, spentPesewas },
  hasBalance,
}: SupplierDays): ReactElement {
  const frame = "mt-4 border-t border-line pt-4 text-sm";
  if (!balance) {
    return (
      <p className={`${frame} text-muted`}>
        {hasBalance
          ? "Its balance was not read twice in this period, so there is no movement to show."
          : "The shop cannot read this supplier's balance."}
      </p>
    );
  }
  const lines: [string, number][] = [
    [`Balance on ${formatDateTime(balance.opening.at)}`, balance.opening.pesewas],
    ["Added", balance.addedPesewas],
    ["The shop's orders", -balance.spentPesewas],
    ["Unexplained", balance.unexplainedPesewas],
    [`Balance on ${formatDateTime(balance.closing.at)}`, balance.closing.pesewas],
  ];
  return (
    <div className={`${frame} grid gap-4 sm:grid-cols-2 sm:gap-10`}>
      <dl className="grid gap-1.5">
        {lines.map(([label, pesewas], place) => (
          <div key={place} className="flex justify-between gap-3 last:font-semibold">
            <dt>{label}</dt>
            <dd className="whitespace-nowrap">{formatCedis(pesewas)}</dd>
          </div>
        ))}
      </dl>
      <p>
        <strong className="block font-semibold">{describeDifference(balance)}</strong>
        <span className="text-muted">{explainDifference(balance, estimatedPesewas > 0)}</span>
        {balance.spentPesewas !== spentPesewas && (
          <span className="mt-1 block text-muted">
            This covers only the time between the two readings, so its orders differ from Spend.
          </span>
        )}
      </p>
    </div>
  );
}

function orderColumns(describePrompt: (day: Day) => string): Column<Day>[] {
  return [
    { header: "Day", place: "title", cell: ({ day }) => formatDay(day) },
    {
      header: "Sent",
      place: "line",
      isLabelled: true,
      cell: (day) => noted(day.sent.toLocaleString("en"), describeOutcomes(day)),
    },
    {
      header: "Average time",
      place: "end",
      isLabelled: true,
      cell: (day) => day.speed && noted(formatSpeed(day.speed.meanMs), describePrompt(day)),
    },
    {
      header: "Spend",
      place: "corner",
      align: "right",
      cell: (day) => noted(formatCedis(day.spentPesewas), describeSpend(day)),
    },
  ];
}

const BALANCE_COLUMNS: Column<Day>[] = [
  {
    header: "Closing balance",
    cell: ({ balance }) =>
      balance && noted(formatCedis(balance.closing.pesewas), `From ${formatCedis(balance.opening.pesewas)}`),
  },
  {
    header: "Movement",
    cell: ({ balance }) => {
      if (!balance) return null;
      const { addedPesewas: added, spentPesewas: spent } = balance;
      const parts = [
        added > 0 && `${formatCedis(added)} added`,
        spent !== 0 && `${formatCedis(Math.abs(spent))} ${spent > 0 ? "spent" : "came back"}`,
      ];
      return noted(describeDifference(balance), parts.filter(Boolean).join(", "));
    },
  },
];

function noted(figure: string, note: string): ReactElement {
  return (
    <div className="inline lg:inline-block">
      {figure}
      {note && <Note>{note}</Note>}
    </div>
  );
}
