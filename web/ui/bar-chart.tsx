import type { ReactElement } from "react";
import { FigureTable } from "./figure-table";

/** A null value is one that could not be measured. `before` is the same slot of an earlier period. */
export type Bar = { label: string; value: number | null; before?: number | null };

type Props = {
  /** Says what the chart shows, to someone who cannot see it. */
  label: string;
  bars: readonly Bar[];
  format: (value: number) => string;
  /** The headers of the table that holds the same figures. With `before`, each bar has a thin one beside it. */
  headers: { label: string; value: string; before?: string };
  plotHeight?: number;
  /** Round values for the top of the axis, the lowest first, in place of round decimal ones. */
  tops?: readonly number[] | undefined;
};

/** In pixels. Widths are percentages, so the text keeps its size on any screen. */
const MARGIN = { top: 24, foot: 24 };
/** Where a bar starts in its slot, and the part of the slot that it fills. */
const ALONE = { value: [0.15, 0.7], before: [0, 0] } as const;
const PAIRED = { value: [0.38, 0.5], before: [0.1, 0.24] } as const;

/** The part of a phone's plot that an axis label can span, from the left. */
const LABEL_SPAN = 0.4;

/** Bars from a zero line, downwards when negative, with the same figures in a table. Needs no script. */
export function BarChart({ label, bars, format, headers, plotHeight = 160, tops }: Props): ReactElement {
  const values = bars.flatMap(({ value, before }) => [value ?? 0, before ?? 0]);
  const most = Math.max(0, ...values);
  const high = tops?.find((top) => top >= most) ?? roundUp(most);
  const low = 0 - roundUp(-Math.min(0, ...values));
  const y = (value: number): number => MARGIN.top + plotHeight * (1 - (value - low) / (high - low || 1));
  const slot = 100 / bars.length;
  const marks = [...new Set([high, low < 0 ? low : tops ? high / 2 : Math.round(high / 2), 0])];
  const tallestAtLeft = Math.max(...values.slice(0, 2 * Math.ceil(bars.length * LABEL_SPAN)));
  // A label stands on its line, so the middle one is left out where it would hide the tops of bars.
  const labelled = marks.filter((mark) => mark < 0 || (mark > 0 && mark >= tallestAtLeft));
  const height = MARGIN.top + plotHeight + MARGIN.foot;
  const series = headers.before ? (["before", "value"] as const) : (["value"] as const);
  const layout = headers.before ? PAIRED : ALONE;
  return (
    <>
      {headers.before && (
        <p aria-hidden="true" className="flex items-center gap-1.5 text-xs text-muted">
          <span className="size-2.5 rounded-xs bg-accent" /> {headers.value}
          <span className="ml-3 h-2.5 w-1 rounded-xs bg-edge" /> {headers.before}
        </p>
      )}
      <svg role="img" aria-label={label} width="100%" height={height} className="fill-muted text-xs">
        {marks.map((mark) => (
          <line key={mark} x2="100%" y1={y(mark)} y2={y(mark)} className="stroke-line" />
        ))}
        {series.flatMap((name) =>
          bars.map(({ label, [name]: value }, place) =>
            value ? (
              <rect
                key={`${name} ${label}`}
                x={`${(slot * (place + layout[name][0])).toFixed(2)}%`}
                width={`${(slot * layout[name][1]).toFixed(2)}%`}
                y={y(Math.max(value, 0)).toFixed(1)}
                height={Math.abs(y(value) - y(0)).toFixed(1)}
                rx={2}
                className={
                  name === "before" ? "fill-edge" : value < 0 ? "fill-danger" : "fill-accent hover:opacity-75"
                }
              >
                <title>{`${name === "before" ? headers.before : label}: ${format(value)}`}</title>
              </rect>
            ) : null,
          ),
        )}
        {labelled.map((mark) => (
          <text key={mark} y={y(mark) - 6} paintOrder="stroke" strokeWidth={4} className="stroke-surface">
            {format(mark)}
          </text>
        ))}
        <text y={height - 4}>{bars.length > 1 && bars[0]?.label}</text>
        <text x="100%" y={height - 4} textAnchor="end">
          {bars.at(-1)?.label}
        </text>
      </svg>
      <details className="text-sm">
        <summary className="link py-3">Show the figures</summary>
        <FigureTable
          label={label}
          headers={[headers.label, ...series.map((name) => headers[name] ?? "")]}
          rows={bars.map((bar) => ({
            label: bar.label,
            figures: series
              .map((name) => bar[name] ?? null)
              .map((value) => (value === null ? "None" : format(value))),
          }))}
        />
      </details>
    </>
  );
}

/** To a figure that reads well on an axis, and still does when halved: 4,130 becomes 5,000. */
function roundUp(value: number): number {
  if (value <= 0) return 0;
  const unit = 10 ** Math.floor(Math.log10(value));
  return Math.ceil(value / unit) * unit;
}
