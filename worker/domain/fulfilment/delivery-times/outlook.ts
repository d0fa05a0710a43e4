import { routeStateReads, routeStatesFrom } from "#domain/fulfilment/delivery";
import { compiledRead, type Read, type RowsOf, read, type Shop } from "#domain/kernel";
import { workPause } from "#domain/kernel/outbox";
import { type Closure, closureAt, openingHours } from "#domain/selling/hours";
import type { Network } from "#values/networks";
import { type DeliveryTimes, deliveryTimes } from "./tables";

/** All that the notices are made from. It is the same for every buyer. */
export interface DeliveryOutlook {
  at: number;
  closure: Closure | null;
  of(network: Network): DeliveryTimes & { isPaused: boolean };
}

const storedTimes = compiledRead((db) => db.select().from(deliveryTimes));

/** One round trip, and no order is read. A pause is read as it stands, so it shows without waiting for a sweep. */
export async function getDeliveryOutlook(shop: Shop): Promise<DeliveryOutlook> {
  return toOutlook(shop, await read(shop.db, outlookReads(shop)));
}

type OutlookReads = ReturnType<typeof routeStateReads> & {
  stored: Read<DeliveryTimes[]>;
  hours: Read<{ value: object }[]>;
  pause: Read<{ value: object }[]>;
};

export function outlookReads({ db }: Shop): OutlookReads {
  return {
    stored: storedTimes(db),
    ...routeStateReads(db),
    hours: openingHours.query(db),
    pause: workPause.query(db),
  };
}

export function toOutlook(shop: Shop, rows: RowsOf<OutlookReads>): DeliveryOutlook {
  const [at, routes] = [shop.now(), routeStatesFrom(shop, rows)];
  return {
    at,
    closure: closureAt(openingHours.from(rows.hours), at),
    of(network) {
      const { isByHand = true, isStopped = false } = routes.find((row) => row.network === network) ?? {};
      const stored = rows.stored.find((row) => row.network === network);
      return {
        network,
        stoppedAt: null,
        resumedAt: null,
        ...stored,
        isByHand,
        ...(stored?.isByHand === isByHand ? stored : { usualMinutes: null, isDelayed: false }),
        isPaused: isStopped || workPause.from(rows.pause).isPaused,
      };
    },
  };
}
