import { and, eq, exists, gt } from "drizzle-orm";
import { type RouteState, routeStatesFrom } from "#domain/fulfilment/delivery";
import { commit, defineNews, type Read, read, type Shop } from "#domain/kernel";
import { closureAt, type OpeningHours, openingHours } from "#domain/selling/hours";
import { orders } from "#domain/selling/orders";
import { minuteMs } from "#values/dates";
import type { Network } from "#values/networks";
import { estimate } from "./estimate";
import { type DeliveryOutlook, outlookReads, toOutlook } from "./outlook";
import { samplesOf } from "./samples";
import { type DeliveryTimes, deliveryTimes } from "./tables";

/** The networks that have become delayed or paused, or are so no longer. */
export const deliveryTimesNews = defineNews<Network>("deliveryTimes");

/** A network is measured every minute for this long after an order, by when that order is late or delivered. */
const busyMs = 30 * minuteMs;
/** How often a quiet one is measured. */
const quietMinutes = 10;

/** Brings each network's stored figures up to date. It writes only those that have changed. */
export async function sweepDeliveryTimes(shop: Shop): Promise<void> {
  const { db } = shop;
  const rows = await read(db, { ...outlookReads(shop), busy: busyNetworks(shop) });
  const outlook = toOutlook(shop, rows);
  const isQuietTurn = Math.floor(outlook.at / minuteMs) % quietMinutes === 0;

  const changes = await Promise.all(
    routeStatesFrom(shop, rows).map(async (route) => {
      const { network } = route;
      const before = rows.stored.find((row) => row.network === network);
      const known = withLatestStop(outlook, network);
      const isBusy = known.isDelayed || rows.busy.some((row) => row.network === network);
      const isDue = isBusy || isQuietTurn || before?.isByHand !== known.isByHand;
      const after = isDue ? await measure(shop, route, known, openingHours.from(rows.hours)) : known;
      return before && isSame(before, after) ? [] : [{ before, after }];
    }),
  );
  const changed = changes.flat();
  await commit(
    db,
    changed.map(({ after }) =>
      db
        .insert(deliveryTimes)
        .values(after)
        .onConflictDoUpdate({ target: deliveryTimes.network, set: after }),
    ),
  );
  // A new usual time alone is not worth every buyer's data.
  const shown = changed.filter(
    ({ before, after }) =>
      (before?.isDelayed ?? false) !== after.isDelayed || isStopped(before) !== isStopped(after),
  );
  if (shown.length > 0)
    await shop.live.tellEveryone(deliveryTimesNews.of(shown.map(({ after }) => after.network)));
}

function busyNetworks({ db, now }: Shop): Read<{ network: Network }[]> {
  const isRecent = and(eq(orders.network, deliveryTimes.network), gt(orders.createdAt, now() - busyMs));
  return db
    .select({ network: deliveryTimes.network })
    .from(deliveryTimes)
    .where(exists(db.select({ id: orders.id }).from(orders).where(isRecent)));
}

/** Notes when the network stops and resumes, since closing by hand and pausing leave no other record. */
function withLatestStop(outlook: DeliveryOutlook, network: Network): DeliveryTimes {
  const { isPaused, ...times } = outlook.of(network);
  const isStoppedNow = isPaused || outlook.closure !== null;
  if (isStoppedNow === isStopped(times)) return times;
  return isStoppedNow
    ? { ...times, stoppedAt: outlook.at, resumedAt: null }
    : { ...times, resumedAt: outlook.at };
}

async function measure(
  shop: Shop,
  route: RouteState,
  known: DeliveryTimes,
  hours: OpeningHours,
): Promise<DeliveryTimes> {
  const { samples } = await read(shop.db, { samples: samplesOf(shop, route) });
  // Only the latest stop is stored, but the week's hours tell of the earlier nights.
  const week = { ...hours, isClosedNow: false };
  const inHours = samples.filter(({ placedAt, sentAt }) => sentAt !== null || !closureAt(week, placedAt));
  return { ...known, ...estimate(inHours, known, shop.now()) };
}

function isStopped(times: DeliveryTimes | undefined): boolean {
  return times !== undefined && times.stoppedAt !== null && times.resumedAt === null;
}

function isSame(before: DeliveryTimes, after: DeliveryTimes): boolean {
  return (Object.keys(before) as (keyof DeliveryTimes)[]).every((field) => before[field] === after[field]);
}
