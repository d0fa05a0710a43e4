import type { ReactElement } from "react";
import type { PriceRow, SupplierPrices } from "#domain/fulfilment/costs";
import { formatCedis } from "#values/money";
import { mbPerGb } from "#values/sizes";
import { plural } from "#values/text";
import { Card } from "../../ui/card";
import { type FigureRow, FigureTable } from "../../ui/figure-table";

type Props = { label: string; prices: SupplierPrices["networks"][number] };

/** One network's packages at one supplier. */
export function PriceTable({ label, prices: { network, isListKnown, rows, others } }: Props): ReactElement {
  return (
    <Card title={network}>
      {rows.length > 0 && (
        <FigureTable
          label={`${network} at ${label}`}
          headers={["Bundle", "Your cost", "Its price"]}
          rows={rows.map((row) => figureRow(row, isListKnown))}
        />
      )}
      {others.length > 0 && (
        <details className="text-sm">
          <summary className="link flex min-h-11 cursor-pointer items-center">
            {`${plural(others.length, "size")} that you do not sell`}
          </summary>
          <FigureTable
            label={`Other ${network} sizes at ${label}`}
            headers={["Size", "Its price"]}
            rows={others.map(({ sizeMb, pricePesewas }) => ({
              label: sizeMb < mbPerGb ? `${sizeMb}MB` : `${sizeMb / mbPerGb}GB`,
              figures: [formatCedis(pricePesewas)],
            }))}
          />
        </details>
      )}
    </Card>
  );
}

/** Its price is the listed one, or without a list the last charge. */
function figureRow(row: PriceRow, isListKnown: boolean): FigureRow {
  const { offer, costPesewas, lowestPricePesewas, listedPesewas, lastChargePesewas } = row;
  const asked = isListKnown ? listedPesewas : lastChargePesewas;
  const isOtherCharge = lastChargePesewas !== null && lastChargePesewas !== asked;
  const isLoss = asked !== null && asked > lowestPricePesewas;
  const notes = [
    `${isLoss ? "A loss: you" : "You"} sell from ${formatCedis(lowestPricePesewas)}.`,
    isOtherCharge && `Last charged ${formatCedis(lastChargePesewas)}.`,
  ];
  const unknown = isListKnown ? "Not sold" : "Not known";
  return {
    label: offer,
    note: notes.filter(Boolean).join(" "),
    figures: [
      costPesewas > 0 ? formatCedis(costPesewas) : "Not set",
      asked === null ? unknown : formatCedis(asked),
    ],
  };
}
