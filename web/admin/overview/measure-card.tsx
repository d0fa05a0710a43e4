import type { ReactElement } from "react";
import type { Overview } from "#domain/office/overview";
import { formatDate, formatTime } from "#values/dates";
import { weekdayOf } from "#values/weekdays";
import { BarChart } from "../../ui/bar-chart";
import { Card } from "../../ui/card";
import { Badge } from "../../ui/status-badge";
import { describeChange, type Measure } from "./measures";

export function MeasureCard({ measure, overview }: { measure: Measure; overview: Overview }): ReactElement {
  const { title, read, format, tops } = measure;
  const { unit, current, previous, firstOrderAt, promptMs } = overview;
  const hasPast = firstOrderAt !== null && firstOrderAt < previous.end;
  const [now, before] = [read(current.total), hasPast ? read(previous.total) : null];
  const change = now !== null && before !== null && describeChange(measure, now, before);
  const labelOf = (at: number): string =>
    unit === "hour" ? formatTime(at) : `${weekdayOf(at).slice(0, 3)} ${formatDate(at).slice(0, 5)}`;
  const bars = current.slots.map((slot, place) => {
    const earlier = hasPast && previous.slots[place];
    return { label: labelOf(slot.at), value: read(slot), before: earlier ? read(earlier) : null };
  });
  return (
    <Card className="pb-2">
      <div className="flex items-center justify-between gap-3">
        <h2 className="font-semibold">{title}</h2>
        {change && (
          <Badge tone={change.isBetter === null ? "neutral" : change.isBetter ? "success" : "danger"}>
            {change.words}
          </Badge>
        )}
      </div>
      <p className="mt-1 flex flex-wrap items-baseline gap-x-2">
        <span className="text-2xl font-bold tracking-tight">{now === null ? "None" : format(now)}</span>{" "}
        {before !== null && <span className="text-sm text-muted">{`was ${format(before)}`}</span>}
      </p>
      <p className="mb-3 text-sm text-muted">{measure.explain(current.total, promptMs)}</p>
      {bars.some((bar) => bar.value || bar.before) && (
        <BarChart
          label={`${title} by ${unit}`}
          bars={bars}
          format={format}
          headers={{
            label: unit === "hour" ? "Hour" : "Day",
            value: "This period",
            ...(hasPast && { before: "Period before" }),
          }}
          plotHeight={104}
          tops={tops}
        />
      )}
    </Card>
  );
}
