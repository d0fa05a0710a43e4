import type { ReactElement } from "react";
import { FigureTable } from "./figure-table";

export type Bar = { label: string; value: number };

type Props = {
  /** Says what the chart shows, to someone who cannot see it. */
  label: string;
  bars: readonly Bar[];
  format: (value: number) => string;
  /** The headers of the table that holds the same figures. */
  headers: { label: string; value: string };
};

/** In pixels. Widths are percentages, so the text keeps its size on any screen. */
const PLOT = { top: 32, height: 160, foot: 24 };
/** The part of its slot that a bar fills. */
const FILL = 0.7;

/** Bars from a zero line, downwards when negative, with the same figures in a table. Needs no script. */
export function BarChart({ label, bars, format, headers }: Props): ReactElement {
  const values = bars.map(({ value }) => value);
  const high = roundUp(Math.max(0, ...values));
  const low = 0 - roundUp(-Math.min(0, ...values));
  const y = (value: number): number => PLOT.top + PLOT.height * (1 - (value - low) / (high - low || 1));
  const slot = 100 / bars.length;
  const marks = [...new Set([high, low < 0 ? low : Math.round(high / 2), 0])];
  const height = PLOT.top + PLOT.height + PLOT.foot;
  return (
    <>
      <svg role="img" aria-label={label} width="100%" height={height} className="fill-muted text-xs">
        {marks.map((mark) => (
          <line key={mark} x2="100%" y1={y(mark)} y2={y(mark)} className="stroke-line" />
        ))}
        {bars.map(({ label, value }, place) => (
          <rect
            key={label}
            x={`${(slot * (place + (1 - FILL) / 2)).toFixed(2)}%`}
            width={`${(slot * FILL).toFixed(2)}%`}
            y={y(Math.max(value, 0)).toFixed(1)}
            height={Math.abs(y(value) - y(0)).toFixed(1)}
            rx={2}
            className={value < 0 ? "fill-danger" : "fill-accent hover:opacity-75"}
          >
            <title>{`${label}: ${format(value)}`}</title>
          </rect>
        ))}
        {marks.filter(Boolean).map((mark) => (
          <text key={mark} y={y(mark) - 6} paintOrder="stroke" strokeWidth={4} className="stroke-surface">
            {format(mark)}
          </text>
        ))}
        <text y={height - 4}>{bars[0]?.label}</text>
        <text x="100%" y={height - 4} textAnchor="end">
          {bars.at(-1)?.label}
        </text>
      </svg>
      <details className="text-sm">
        <summary className="link py-3">Show the figures</summary>
        <FigureTable
          label={label}
          headers={[headers.label, headers.value]}
          rows={bars.map((bar) => ({ label: bar.label, figures: [format(bar.value)] }))}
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
