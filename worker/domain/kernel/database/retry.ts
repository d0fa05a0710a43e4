import type { Shop } from "../shop";

/** What waiting needs. Tests and the simulation supply their own. */
export type Timing = Pick<Shop, "sleep" | "random">;

/** The waits between six tries add up to 1.55 s at most, which fits in a request and in a job's lease. */
const maxTries = 6;
const firstWaitMs = 50;

// D1's errors have no codes. These follow its error list: developers.cloudflare.com/d1/observability/debug-d1
const lostRace = /constraint failed/i;
const droppedCall =
  /connection lost|(client|replica) disconnected|storage caused object to be reset|code was updated|transient issue/i;
const overload = /is overloaded/i;
const tooLarge = /exceeded (timeout|its memory limit|its CPU time limit)/i;

/**
 * Runs read, decide and write again when a constraint says that another writer came first,
 * or D1 drops the call. A dropped write may have committed, so `attempt` must read first;
 * `wasDropped` tells it that a change which it finds may be its own.
 */
export function withRetries<T>(timing: Timing, attempt: (wasDropped: boolean) => Promise<T>): Promise<T> {
  let wasDropped = false;
  return retryWhile(
    timing,
    () => attempt(wasDropped),
    (error) => {
      wasDropped ||= isDroppedCall(error);
      return isDroppedCall(error) || says(error, lostRace);
    },
  );
}

/** Exponential back-off with full jitter, so that callers who failed together do not return together. */
export async function retryWhile<T>(
  { sleep, random }: Timing,
  attempt: () => Promise<T>,
  isRetryable: (error: unknown) => boolean,
): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (tries === maxTries || !isRetryable(error)) throw error;
    }
    const [jitter = 0] = random(1);
    await sleep(Math.round((firstWaitMs * 2 ** (tries - 1) * jitter) / 255));
  }
}

/** Whether the call failed for a passing reason, such as a restart of D1, and is worth another try. */
export function isDroppedCall(error: unknown): boolean {
  return says(error, droppedCall);
}

/** Whether D1 is down or overloaded. An overload is never retried, since more calls would make it worse. */
export function isUnavailable(error: unknown): boolean {
  return isDroppedCall(error) || says(error, overload);
}

/** Whether D1 itself failed, and not one of the statements. The writes may have committed even so. */
export function isDatabaseFault(error: unknown): boolean {
  return isUnavailable(error) || says(error, tooLarge);
}

function says(error: unknown, fault: RegExp): boolean {
  return error instanceof Error && (fault.test(error.message) || says(error.cause, fault));
}
