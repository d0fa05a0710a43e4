import { formatTime, minuteMs } from "./dates";
import { invalid, ok, type Result } from "./result";
import { cleanLine } from "./text";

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

/** `18:30`, `6.30 pm` or `8` as minutes after midnight. `24:00` is midnight. */
export function parseClockTime(typed: string, field: string): Result<number> {
  const [, hourText, minuteText = "0", half] =
    /^(\d{1,2})(?:[:.]?([0-5]\d)(?::00)?)? ?(?:([ap])\.?m\.?)?$/.exec(cleanLine(typed).toLowerCase()) ?? [];
  const hour = Number(hourText);
  const minutes = (half ? (hour % 12) + (half === "p" ? 12 : 0) : hour) * 60 + Number(minuteText);
  const isReal = half ? hour >= 1 && hour <= 12 : minutes <= 24 * 60;
  return isReal ? ok(minutes % (24 * 60)) : invalid(field, "Enter a time, such as 07:30 or 21:00.");
}

export function formatClockTime(minutes: number): string {
  return formatTime(minutes * minuteMs);
}
