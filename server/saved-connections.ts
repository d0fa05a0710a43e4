// The isolate's copy of the connections that admins have saved, so that a request need not read them.
import { waitUntil } from "cloudflare:workers";
import { setTimeout } from "node:timers/promises";
import { drizzle } from "drizzle-orm/d1";
import { isDroppedCall, logError, retryWhile, secureRandom } from "#domain/kernel";
import { type ConnectionsReading, loadSavedConnections } from "#domain/office/connections";
import type { Env } from "./env";

/** An older copy is still used, and is read again behind the request. */
const refreshAfterMs = 20_000;
/** An older copy is read again first. With a request's own time, a change then applies within a minute. */
const usualMaxAgeMs = 45_000;
/** After a failed read, so that an overloaded database gets no more calls. */
const restMs = 5000;

/** Only values are kept, since a Worker cannot await what another request began. */
type Copy = { reading?: ConnectionsReading; refreshedAt: number; failedAt: number };

let copies = new WeakMap<Env, Copy>();

/** If D1 fails it gives the last reading, however old, and throws if there is none. */
export async function currentConnections(env: Env, maxAgeMs = usualMaxAgeMs): Promise<ConnectionsReading> {
  const copy = copyOf(env);
  const { reading } = copy;
  if (!reading) return refresh(env, copy);
  const now = Date.now();
  if (now - copy.failedAt < restMs) return reading;
  // Work resumes as soon as restored keys are confirmed, and must not find their services still off.
  if (now - reading.readAt >= maxAgeMs || reading.rows.some(({ isRestored }) => isRestored))
    return refreshOrKeep(env, copy, reading);
  if (now - Math.max(reading.readAt, copy.refreshedAt) >= refreshAfterMs)
    waitUntil(refreshOrKeep(env, copy, reading));
  return reading;
}

export function knownConnections(env: Env): ConnectionsReading | undefined {
  return copyOf(env).reading;
}

/** Takes another isolate's reading, if it is newer. */
export function adoptConnections(env: Env, reading: ConnectionsReading): void {
  keepNewer(copyOf(env), reading);
}

/** The next request in this isolate reads them again. A read that is under way fills only its old copy. */
export function forgetConnections(): void {
  copies = new WeakMap();
}

function copyOf(env: Env): Copy {
  const copy = copies.get(env) ?? { refreshedAt: 0, failedAt: 0 };
  copies.set(env, copy);
  return copy;
}

function refreshOrKeep(env: Env, copy: Copy, last: ConnectionsReading): Promise<ConnectionsReading> {
  return refresh(env, copy).catch((error: unknown) => {
    copy.failedAt = Date.now();
    logError("Could not read the saved connections, so the last known stay in use", error);
    return last;
  });
}

async function refresh(env: Env, copy: Copy): Promise<ConnectionsReading> {
  const readAt = Date.now();
  copy.refreshedAt = readAt;
  const timing = { sleep: setTimeout, random: secureRandom };
  const rows = await retryWhile(timing, () => loadSavedConnections(drizzle(env.DB)), isDroppedCall);
  return keepNewer(copy, { rows, readAt });
}

function keepNewer(copy: Copy, reading: ConnectionsReading): ConnectionsReading {
  if (!copy.reading || reading.readAt >= copy.reading.readAt) copy.reading = reading;
  return copy.reading;
}
