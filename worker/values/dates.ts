// Ghana keeps UTC all year, so a Ghana day is a UTC day. Instants are milliseconds since 1970.

export const minuteMs = 60_000;
export const hourMs = 60 * minuteMs;
export const dayMs = 24 * hourMs;

/** `2026-03-05`: sorts as text, and is what a date input sends. */
export function dayOf(at: number): string {
  return new Date(at).toISOString().slice(0, 10);
}

/** The first instant of a `2026-03-05` day, or undefined when there is no such day. */
export function startOfDay(day: string): number | undefined {
  const at = Date.parse(`${day}T00:00:00Z`);
  return !Number.isNaN(at) && dayOf(at) === day ? at : undefined;
}

export function nextMidnight(at: number): number {
  return (Math.floor(at / dayMs) + 1) * dayMs;
}

/** `05/03/2026` */
export function formatDate(at: number): string {
  return formatDay(dayOf(at));
}

/** `2026-03-05` as `05/03/2026`. */
export function formatDay(day: string): string {
  return day.split("-").reverse().join("/");
}

/** `14:05` */
export function formatTime(at: number): string {
  return new Date(at).toISOString().slice(11, 16);
}

/** `05/03/2026 14:05` */
export function formatDateTime(at: number): string {
  return `${formatDate(at)} ${formatTime(at)}`;
}

/** A length of time in its largest whole unit: `5 min`, `3 hours`, `2 days`. */
export function formatAge(ms: number): string {
  if (ms < hourMs) return `${Math.floor(ms / minuteMs)} min`;
  const [count, unit] = ms < dayMs ? [Math.floor(ms / hourMs), "hour"] : [Math.floor(ms / dayMs), "day"];
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}
