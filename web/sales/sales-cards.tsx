import type { ReactElement, ReactNode } from "react";
import type { ByChannel, Customer, Figures, OwnSales } from "#domain/selling/sales";
import { formatDay } from "#values/dates";
import { formatCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { plural } from "#values/text";
import { BarChart } from "../ui/bar-chart";
import { Card } from "../ui/card";
import { type FigureRow, FigureTable } from "../ui/figure-table";

type Props = {
  title: string;
  figures: ByChannel;
  byTime?: OwnSales["byTime"];
  className?: string;
  children?: ReactNode;
};

export function ProfitCard({ title, figures, byTime, className = "", children }: Props): ReactElement {
  return (
    <Card className={className}>
      <h2 className="text-sm text-muted">{title}</h2>
      <p className="mb-3 text-3xl font-bold tracking-tight">{formatCedis(figures.total.profitPesewas)}</p>
      <FigureTable
        label={title}
        headers={["Sold", "Profit"]}
        rows={[channelRow("In your store", figures.store), channelRow("From your wallet", figures.wallet)]}
      />
      {byTime && byTime.rows.length > 1 && figures.total.count > 0 && (
        <BarChart
          label={`Profit by ${byTime.unit}`}
          bars={byTime.rows.map(({ time, total }) => ({
            label: formatDay(time),
            value: total.profitPesewas,
          }))}
          format={formatCedis}
          headers={{ label: byTime.unit === "day" ? "Day" : "Month", value: "Profit" }}
        />
      )}
      {children}
    </Card>
  );
}

export function BestCustomers({ customers }: { customers: Customer[] }): ReactElement | null {
  if (customers.length === 0) return null;
  return (
    <Card title="Best customers of all time">
      <FigureTable label="Best customers" headers={["Customer", "Spent"]} rows={customers.map(customerRow)} />
    </Card>
  );
}

function channelRow(label: string, { count, takingsPesewas, profitPesewas }: Figures): FigureRow {
  const note = `${plural(count, "bundle")} for ${formatCedis(takingsPesewas)}`;
  return { label, note, figures: [formatCedis(profitPesewas)] };
}

function customerRow({ receiver, name, count, takingsPesewas, profitPesewas }: Customer): FigureRow {
  return {
    label: formatPhone(receiver) + (name ? `, ${name}` : ""),
    note: `${plural(count, "bundle")}, profit ${formatCedis(profitPesewas)}`,
    figures: [formatCedis(takingsPesewas)],
  };
}
