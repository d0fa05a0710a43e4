import type { ReactElement } from "react";
import type { DayClose, SupplierDay } from "#domain/office/day-close";
import { formatDateTime } from "#values/dates";
import { sumOf } from "#values/money";
import { plural } from "#values/text";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { type FigureRow, FigureTable } from "../../ui/figure-table";
import { describeOutcomes, describeSpend } from "../reports/supplier-words";
import { amountRow, tallyRows } from "./rows";

export function SuppliersCard({ day, spending, sales }: DayClose): ReactElement {
  const { suppliers, byHand, unsent } = spending;
  const spentPesewas = sumOf(suppliers, ({ sent }) => sent.spentPesewas) + byHand.valuePesewas;
  const spent = [
    ...suppliers.map(supplierRow),
    amountRow("By hand", byHand.valuePesewas, `${plural(byHand.count, "order")} of this day, at your costs`),
    amountRow("Spent in all", spentPesewas),
  ];
  const otherDays = sumOf(suppliers, ({ sent, sold }) => sold.valuePesewas - sent.spentPesewas);
  const bridge = [
    ...tallyRows("Sold, and not yet sent", unsent, "order"),
    ...(otherDays
      ? [
          amountRow(
            "Counted differently",
            otherDays,
            "Sent on another day than it was sold, refunded, or not known to be bought",
          ),
        ]
      : []),
  ];
  return (
    <Card title="Suppliers">
      <FigureTable label="Spend by supplier" headers={["Supplier", "Spent"]} rows={spent} />
      {bridge.length > 0 && (
        <div className="mt-4">
          <FigureTable
            label="From spend to cost"
            headers={["From that to Profit's cost", "Amount"]}
            rows={[...bridge, amountRow("Cost of the day's sales", sales.costPesewas)]}
          />
        </div>
      )}
      {suppliers.map((supplier) => (
        <Balance key={supplier.name} {...supplier} />
      ))}
      {suppliers.length > 0 && (
        <ButtonLink
          to={`/admin/supplier-report?from=${day}&to=${day}`}
          variant="soft"
          size="small"
          className="mt-3"
        >
          Supplier report
        </ButtonLink>
      )}
    </Card>
  );
}

function supplierRow({ label, sent }: SupplierDay): FigureRow {
  const notes = [describeOutcomes(sent) || "Nothing sent", describeSpend(sent)];
  return amountRow(label, sent.spentPesewas, notes.filter(Boolean).join(". "));
}

function Balance({ label, sent: { balance } }: SupplierDay): ReactElement | null {
  if (!balance) return null;
  const { opening, closing, addedPesewas } = balance;
  const rows = [
    amountRow("Opening", opening.pesewas, formatDateTime(opening.at)),
    ...(addedPesewas ? [amountRow("Added", addedPesewas)] : []),
    amountRow("Closing", closing.pesewas, formatDateTime(closing.at)),
  ];
  return (
    <div className="mt-4">
      <FigureTable label={`Balance at ${label}`} headers={[`Balance at ${label}`, "Amount"]} rows={rows} />
    </div>
  );
}
