import { eq } from "drizzle-orm";
import { supplierOf } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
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
import { findTrialResend } from "./trial-resend";

/** Four times as long as the shop waits for a reply, so the trial's runner has died. */
const trialLimitMs = minuteMs;
/** An outage this old is probed half as often. That still leaves time to settle its orders within two minutes. */
const longOutageMs = 10 * minuteMs;
/** With the wait for the next probe, an unknown order is sent again about once a minute. */
const resendEveryMs = 45_000;

/** Asks a supplier that is down for its balance, which buys nothing, and moves its outages on as time passes. */
export const probeSupplier = handle(probeSupplierJob, async (shop, name) => {
  const before = await shop.db.select().from(supplierOutages).where(eq(supplierOutages.supplier, name));
  const hasProbe = Boolean(supplierOf(shop, name)?.balance);
  const isProbing = before.some(
    ({ state, isAnswering }) => state === "down" || (state === "ready" && !isAnswering),
  );
  const isAnswering = isProbing ? (await readBalance(shop, name)) !== null : undefined;
  const after = await changeOutages(shop, name, async (outages) => {
    const next = await Promise.all(
      outages.map((outage) => withTrialResend(shop, movedOn(outage, { hasProbe, isAnswering }, shop.now()))),
    );
    return next.filter((outage) => !outages.includes(outage));
  });
  if (after.some(isSilent)) await reportUnknownsOfSilent(shop, name);
  const verdicts = await Promise.all(after.map((outage) => isWatched(shop, outage)));
  const watched = after.filter((_, place) => verdicts[place]);
  if (watched.length === 0) return done;
  const isRecent = watched.some(({ startedAt }) => shop.now() - startedAt < longOutageMs);
  return { end: "again", afterMs: isRecent ? probeEveryMs : 2 * probeEveryMs };
});

/** Gives the same object if nothing changes. `isAnswering` is undefined if the supplier was not asked. */
function movedOn(
  before: Outage,
  { hasProbe, isAnswering = before.isAnswering }: { hasProbe: boolean; isAnswering: boolean | undefined },
  now: number,
): Outage {
  const outage =
    isAnswering === before.isAnswering || before.state === "up" ? before : { ...before, isAnswering };
  const lastedMs = now - outage.changedAt;
  if (outage.state === "trying") {
    return lastedMs < trialLimitMs ? outage : relapsed(outage, "No reply was recorded.", now);
  }
  if (outage.state === "down")
    return lastedMs < keptOutMs(outage, hasProbe) ? outage : madeReady(outage, now);
  // It has been steady, or it answers and no order has come to try it, as when it is only a backup.
  const isQuiet = lastedMs >= steadyAfterMs && (outage.state === "up" || outage.isAnswering);
  return outage.isAnnounced && isQuiet ? { ...outage, isAnnounced: false } : outage;
}

/** Chooses the attempt that is to be sent again, if one is due. `changeOutages` queues its look-up. */
async function withTrialResend(shop: Shop, outage: Outage): Promise<Outage> {
  const mayTry = outage.state === "ready" || (outage.state === "down" && outage.isAnswering);
  const attempt = mayTry && (await findTrialResend(shop, outage));
  const isDue = attempt && shop.now() - attempt.sentAt >= resendEveryMs;
  return isDue ? { ...outage, trialReference: attempt.reference } : outage;
}

async function isWatched(shop: Shop, outage: Outage): Promise<boolean> {
  if (isKeptOut(outage) || outage.isAnnounced) return true;
  return outage.state === "ready" && (await findTrialResend(shop, outage)) !== undefined;
}
