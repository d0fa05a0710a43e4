/** Each lost race means that someone else got through, so a few tries are enough. */
const maxTries = 6;

/**
 * Runs read, decide and write again when a constraint says that another writer came first,
 * or D1 drops the call. A dropped write may have committed, so `attempt` must read first.
 */
export async function withRetries<T>(attempt: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (tries === maxTries || !isWorthRetrying(error)) throw error;
    }
  }
}

const passingFault = /constraint failed|connection lost|object to be reset|code was updated|transient issue/i;

function isWorthRetrying(error: unknown): boolean {
  return error instanceof Error && (passingFault.test(error.message) || isWorthRetrying(error.cause));
}
