import { eq } from "drizzle-orm";
import { supplierOf } from "#domain/fulfilment/suppliers";
import { done, handle } from "#domain/kernel/outbox";
import { minuteMs } from "#values/dates";
import { supplierOutages } from "../tables";
import { reportUnknownsOfSilent } from "../unknowns/incident";
import { readBalance } from "./balances";
import { changeOutages } from "./change-outages";
import {
  isKeptOut,
  isSilent,
  keptOutMs,
  madeReady,
  type Outage,
  probeEveryMs,
  probeSupplierJob,
  relapsed,
  steadyAfterMs,
} from "./outages";

/** Four times as long as the shop waits for a reply, so the trial's runner has died. */
const trialLimitMs = minuteMs;
/** An outage this old is probed half as often. That still leaves time to settle its orders within two minutes. */
const longOutageMs = 10 * minuteMs;

/** Asks a supplier that is down for its balance, which buys nothing, and moves its outages on as time passes. */
export const probeSupplier = handle(probeSupplierJob, async (shop, name) => {
  const before = await shop.db.select().from(supplierOutages).where(eq(supplierOutages.supplier, name));
  const hasProbe = Boolean(supplierOf(shop, name)?.balance);
  const isProbing = before.some(({ state }) => state === "down");
  const isAnswering = isProbing ? (await readBalance(shop, name)) !== null : undefined;
  const after = await changeOutages(shop, name, (outages) =>
    outages.flatMap((outage) => movedOn(outage, { hasProbe, isAnswering }, shop.now()) ?? []),
  );
  if (after.some(isSilent)) await reportUnknownsOfSilent(shop, name);
  const watched = after.filter((outage) => isKeptOut(outage) || outage.isAnnounced);
  if (watched.length === 0) return done;
  const isRecent = watched.some(({ startedAt }) => shop.now() - startedAt < longOutageMs);
  return { end: "again", afterMs: isRecent ? probeEveryMs : 2 * probeEveryMs };
});

/** Undefined if nothing changes. `isAnswering` is undefined if the supplier was not asked. */
function movedOn(
  outage: Outage,
  { hasProbe, isAnswering }: { hasProbe: boolean; isAnswering: boolean | undefined },
  now: number,
): Outage | undefined {
  const lastedMs = now - outage.changedAt;
  if (outage.state === "trying") {
    return lastedMs < trialLimitMs ? undefined : relapsed(outage, "No reply was recorded.", now);
  }
  if (outage.state !== "down") {
    // It has been steady, or no order has come to try it, as when it is only a backup.
    return outage.isAnnounced && lastedMs >= steadyAfterMs ? { ...outage, isAnnounced: false } : undefined;
  }
  if (isAnswering && lastedMs >= keptOutMs(outage, hasProbe)) return madeReady(outage, now);
  return isAnswering === undefined || isAnswering === outage.isAnswering
    ? undefined
    : { ...outage, isAnswering };
}
