import { min } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { promptMs } from "#domain/selling/orders";
import { orders } from "#tables/selling/orders";
import { type ComparisonName, comparisonAt, type Stretch } from "#values/comparisons";
import { dayMs, hourMs } from "#values/dates";
import { ok, type Result } from "#values/result";
import { type BestAgent, bestAgents, type QuietAgent, quietAgents, recentAgents, recentDays } from "./agents";
import { cancellations, type Figures, type Part, partOfDay, sumFigures, wholeDays } from "./figures";

interface Series extends Stretch {
  total: Figures;
  /** One for each day, or for each hour of a single day, oldest first. */
  slots: (Figures & { at: number })[];
}

export interface Overview {
  name: ComparisonName;
  unit: "hour" | "day";
  current: Series;
  previous: Series;
  /** Null in a shop that has had no order. */
  firstOrderAt: number | null;
  promptMs: number;
  bestAgents: BestAgent[];
  /** As of today, whatever the period. `among` counts the agents who sold in the last `recentDays`. */
  quiet: { agents: QuietAgent[]; count: number; among: number; recentDays: number };
}

/** More than an owner would ring in one sitting. */
const maxQuiet = 20;

/** It reads the days' totals, and the orders of at most two days: today's by the hour, and a day that is cut short. */
export async function getOverview(shop: Shop, admin: User, name: ComparisonName): Promise<Result<Overview>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const now = shop.now();
  const { current, previous } = comparisonAt(now, name);
  const unit = name === "today" ? "hour" : "day";
  const slotMs = unit === "hour" ? hourMs : dayMs;
  // Today's totals end now by themselves, so only the period before has a day to cut short.
  const currentSplit = unit === "hour" ? current.start : Math.ceil(current.end / dayMs) * dayMs;
  const previousSplit = unit === "hour" ? previous.start : Math.floor(previous.end / dayMs) * dayMs;
  const rows = await read(db, {
    currentDays: wholeDays(db, { ...current, end: currentSplit }),
    currentRest: partOfDay(db, { ...current, start: currentSplit }, slotMs),
    previousDays: wholeDays(db, { ...previous, end: previousSplit }),
    previousRest: partOfDay(db, { ...previous, start: previousSplit }, slotMs),
    currentCancelled: cancellations(db, current, slotMs),
    previousCancelled: cancellations(db, previous, slotMs),
    first: db.select({ at: min(orders.createdAt).as("first") }).from(orders),
    best: bestAgents(db, current),
    recent: recentAgents(db, now),
  });
  const quiet = quietAgents(rows.recent, now);
  return ok({
    name,
    unit,
    current: seriesOf(current, slotMs, [...rows.currentDays, ...rows.currentRest, ...rows.currentCancelled]),
    previous: seriesOf(previous, slotMs, [
      ...rows.previousDays,
      ...rows.previousRest,
      ...rows.previousCancelled,
    ]),
    firstOrderAt: rows.first[0]?.at ?? null,
    promptMs,
    bestAgents: rows.best,
    quiet: { agents: quiet.slice(0, maxQuiet), count: quiet.length, among: rows.recent.length, recentDays },
  });
}

function seriesOf({ start, end }: Stretch, slotMs: number, parts: readonly Part[]): Series {
  const slots = Array.from({ length: Math.ceil((end - start) / slotMs) }, (_, place) => {
    const at = start + place * slotMs;
    return { at, ...sumFigures(parts.filter((part) => part.at === at)) };
  });
  return { start, end, total: sumFigures(slots), slots };
}
