/** Each lost race means that someone else got through, so a few tries are enough. */
const maxTries = 6;

const lostRace = /constraint failed/i;
const droppedCall = /connection lost|object to be reset|code was updated|transient issue/i;

/**
 * Runs read, decide and write again when a constraint says that another writer came first,
 * or D1 drops the call. A dropped write may have committed, so `attempt` must read first;
 * `wasDropped` tells it that a change which it finds may be its own.
 */
export async function withRetries<T>(attempt: (wasDropped: boolean) => Promise<T>): Promise<T> {
  let wasDropped = false;
  for (let tries = 1; ; tries++) {
    try {
      return await attempt(wasDropped);
    } catch (error) {
      if (tries === maxTries || !(says(error, lostRace) || mayHaveCommitted(error))) throw error;
      wasDropped ||= mayHaveCommitted(error);
    }
  }
}

/** Whether D1 dropped the call, which leaves the outcome of its writes unknown. */
export function mayHaveCommitted(error: unknown): boolean {
  return says(error, droppedCall);
}

function says(error: unknown, fault: RegExp): boolean {
  return error instanceof Error && (fault.test(error.message) || says(error.cause, fault));
}
