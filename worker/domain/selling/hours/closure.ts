import { defineSetting, type Setting, type Shop } from "#domain/kernel";
import { dayMs, formatTime, minuteMs } from "#values/dates";
import { type Refusal, refuse } from "#values/result";
import { type Shift, shiftMinutes, weekdays } from "#values/weekdays";

export interface OpeningHours {
  /** Closes the shop until it is switched off, whatever the week says. */
  isClosedNow: boolean;
  /** When false, the shop is always open, and `week` is stored but ignored. */
  keepsHours: boolean;
  /** Sunday first. Null is a day on which no shift starts. */
  week: (Shift | null)[];
  whenClosed: "queue" | "refuse";
}

export const usualShift: Shift = { opens: 7 * 60, closes: 21 * 60 };

export const openingHours: Setting<OpeningHours> = defineSetting<OpeningHours>("opening_hours", {
  isClosedNow: false,
  keepsHours: false,
  week: weekdays.map(() => usualShift),
  whenClosed: "queue",
});

export interface Closure {
  /** Null when the owner has closed the shop by hand, with no reopening time. */
  opensAt: number | null;
  takesOrders: boolean;
  /** Shown to the buyer before payment. */
  message: string;
}

/** The lifetime of a Confirm button in the bot, so that nobody confirms after closing without a warning. */
const closingSoonMs = 10 * minuteMs;

export async function getClosure(shop: Shop): Promise<Closure | null> {
  return closureAt(await openingHours.load(shop.db), shop.now());
}

/** Null while the shop is open: from the opening minute up to, and not including, the closing one. */
export function closureAt(hours: OpeningHours, at: number): Closure | null {
  if (hours.isClosedNow) return closedUntil(hours, null, at);
  if (!hours.keepsHours) return null;
  const next = spansAround(hours, at).find(({ to }) => at < to);
  return next && next.from <= at ? null : closedUntil(hours, next?.from ?? null, at);
}

/** Returns a refusal if the shop is closed at that time and takes no orders while closed. */
export function refuseIfClosed(hours: OpeningHours, at: number): Refusal | undefined {
  return refusalOf(closureAt(hours, at));
}

export function refusalOf(closure: Closure | null): Refusal | undefined {
  return closure && !closure.takesOrders ? refuse("shop_closed", closure.message) : undefined;
}

/** What a buyer must hear before paying: that the shop is closed, or is about to be. */
export function hoursWarnings(hours: OpeningHours, at: number): string[] {
  const closure = closureAt(hours, at);
  if (closure) return [closure.message];
  if (!hours.keepsHours) return [];
  const closing = spansAround(hours, at).find(
    ({ to }) => at < to && to <= at + closingSoonMs && closureAt(hours, to),
  );
  if (!closing) return [];
  return [`The shop closes at ${formatTime(closing.to)}. An order not sent by then waits until it opens.`];
}

/** Every shift from yesterday's, which may still run, to the one a week on. Earliest first. */
function spansAround({ week }: OpeningHours, at: number): { from: number; to: number }[] {
  const today = Math.floor(at / dayMs) * dayMs;
  return Array.from({ length: 9 }, (_, place) => today + (place - 1) * dayMs).flatMap((day) => {
    const shift = week[new Date(day).getUTCDay()];
    if (!shift) return [];
    const from = day + shift.opens * minuteMs;
    return { from, to: from + shiftMinutes(shift) * minuteMs };
  });
}

function closedUntil({ whenClosed }: OpeningHours, opensAt: number | null, at: number): Closure {
  const takesOrders = whenClosed === "queue";
  const until = opensAt === null ? "for now" : `until ${formatTime(opensAt)} ${nameDay(opensAt, at)}`;
  const meanwhile = takesOrders
    ? "You can still order, and it will be sent when the shop opens."
    : "It takes no orders until it opens.";
  return { opensAt, takesOrders, message: `The shop is closed ${until}. ${meanwhile}` };
}

function nameDay(at: number, now: number): string {
  const daysAway = Math.floor(at / dayMs) - Math.floor(now / dayMs);
  const weekday = weekdays[new Date(at).getUTCDay()];
  return ["today", "tomorrow"][daysAway] ?? `${daysAway === 7 ? "next" : "on"} ${weekday}`;
}
