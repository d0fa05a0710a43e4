import type { Figures } from "#domain/office/overview";
import { formatAge } from "#values/dates";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import { formatSpeed } from "../reports/supplier-words";

export interface Measure {
  title: string;
  /** Null when there is nothing to measure. */
  read(figures: Figures): number | null;
  format(value: number): string;
  /** The line under the period's figure. */
  explain(figures: Figures, promptMs: number): string;
  isLowerBetter?: boolean;
  /** A change in a share is given in points, not as a share of a share. */
  isShare?: boolean;
  /** The values at which its chart's top may be, if a power of ten would not read well. */
  tops?: readonly number[];
}

const percent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;

export const MEASURES: readonly Measure[] = [
  {
    title: "Sales",
    read: ({ salesPesewas }) => salesPesewas,
    format: formatCedis,
    explain: ({ sold }) => `From ${plural(sold, "order")}, refunds left out.`,
  },
  {
    title: "Profit",
    read: ({ profitPesewas }) => profitPesewas,
    format: formatCedis,
    explain: ({ profitPesewas, salesPesewas }) =>
      salesPesewas > 0
        ? `${percent(profitPesewas / salesPesewas)} of sales, after costs and commission.`
        : "Nothing was sold.",
  },
  {
    title: "Delivery time",
    read: ({ timed, deliveryMs }) => (timed > 0 ? deliveryMs / timed : null),
    format: formatSpeed,
    explain: ({ timed, prompt }, promptMs) =>
      timed > 0
        ? `On average, without AFA. ${Math.floor((100 * prompt) / timed)}% came within ${formatAge(promptMs)}.`
        : "No bundle was delivered.",
    isLowerBetter: true,
    tops: [10, 30, 60, 120, 240, 600, 1200, 1800, 3600, 14_400, 43_200, 86_400, 259_200].map(
      (seconds) => seconds * 1000,
    ),
  },
  {
    title: "Failures",
    read: ({ sold, failed }) => (sold + failed > 0 ? failed / (sold + failed) : null),
    format: percent,
    explain: ({ sold, failed }) =>
      `${failed.toLocaleString("en")} of ${plural(sold + failed, "order")} rejected or refunded.`,
    isLowerBetter: true,
    isShare: true,
    tops: [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1],
  },
];

/** Such as `Up 12%`, and whether that is good news. */
export function describeChange(
  { isLowerBetter = false, isShare, format }: Measure,
  now: number,
  before: number,
): { words: string; isBetter: boolean | null } {
  const difference = now - before;
  const size = isShare
    ? Number(Math.abs(100 * difference).toFixed(1))
    : Math.round(Math.abs((100 * difference) / before));
  if (format(now) === format(before) || size === 0) return { words: "No change", isBetter: null };
  const direction = difference > 0 ? "Up" : "Down";
  // A percentage of nothing, or of a loss, means nothing.
  const amount = isShare ? ` ${plural(size, "point")}` : before > 0 ? ` ${size.toLocaleString("en")}%` : "";
  return { words: direction + amount, isBetter: difference < 0 === isLowerBetter };
}
