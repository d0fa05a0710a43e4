import { formatTime, minuteMs } from "./dates";
import { allOk, invalid, ok, type Result } from "./result";
import { cleanLine, plural } from "./text";

/** In the order of `Date.getUTCDay`. */
export const weekdays = [
  "Sunday",
  "Monday",
  "Tuesday",
  "Wednesday",
  "Thursday",
  "Friday",
  "Saturday",
] as const;

export function weekdayOf(at: number): string {
  return weekdays[new Date(at).getUTCDay()] ?? "";
}

/** In minutes after midnight. A shift that closes at or before its opening time ends on the next day. */
export interface Shift {
  opens: number;
  closes: number;
}

const dayMinutes = 24 * 60;

/** A refusal names the field `opensMonday` or `closesMonday`. */
export function parseShift(typed: { opens: string; closes: string }, day: string): Result<Shift> {
  return allOk({
    opens: parseClockTime(typed.opens, `opens${day}`),
    closes: parseClockTime(typed.closes, `closes${day}`),
  });
}

export function shiftMinutes({ opens, closes }: Shift): number {
  return closes > opens ? closes - opens : closes + dayMinutes - opens;
}

export function runsPastMidnight(shift: Shift): boolean {
  return shift.opens + shiftMinutes(shift) > dayMinutes;
}

/** `08:00 to 05:00 the next day (21 hours)` */
export function describeShift(shift: Shift): string {
  const [hours, minutes] = [Math.floor(shiftMinutes(shift) / 60), shiftMinutes(shift) % 60];
  const length = [hours && plural(hours, "hour"), minutes && plural(minutes, "minute")]
    .filter(Boolean)
    .join(" ");
  const closes = `${formatClockTime(shift.closes)}${runsPastMidnight(shift) ? " the next day" : ""}`;
  return `${formatClockTime(shift.opens)} to ${closes} (${length})`;
}

/** `Sunday closed; Monday to Saturday 07:00 to 21:00 (14 hours)` */
export function describeWeek(week: readonly (Shift | null)[]): string {
  const runs: { first: string; last: string; hours: string }[] = [];
  for (const [place, day] of weekdays.entries()) {
    const shift = week[place];
    const hours = shift ? describeShift(shift) : "closed";
    const run = runs.at(-1);
    if (run?.hours === hours) run.last = day;
    else runs.push({ first: day, last: day, hours });
  }
  return runs
    .map(({ first, last, hours }) => `${first === last ? first : `${first} to ${last}`} ${hours}`)
    .join("; ");
}

/** `18:30`, `6.30 pm` or `8` as minutes after midnight. `24:00` is midnight. */
export function parseClockTime(typed: string, field: string): Result<number> {
  const [, hourText, minuteText = "0", half] =
    /^(\d{1,2})(?:[:.]?([0-5]\d)(?::00)?)? ?(?:([ap])\.?m\.?)?$/.exec(cleanLine(typed).toLowerCase()) ?? [];
  const hour = Number(hourText);
  const minutes = (half ? (hour % 12) + (half === "p" ? 12 : 0) : hour) * 60 + Number(minuteText);
  const isReal = half ? hour >= 1 && hour <= 12 : minutes <= dayMinutes;
  return isReal ? ok(minutes % dayMinutes) : invalid(field, "Enter a time, such as 07:30 or 21:00.");
}

export function formatClockTime(minutes: number): string {
  return formatTime(minutes * minuteMs);
}
