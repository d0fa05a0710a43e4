export interface Usage {
  /** Round trips: a batch is one. Production allows 1,000 to an invocation. */
  calls: number;
  rowsRead: number;
  rowsWritten: number;
  largestValueBytes: number;
}

export interface WatchedDatabase {
  d1: D1Database;
  /** What the work cost. */
  measure(work: () => Promise<unknown>): Promise<Usage>;
  /**
   * Makes the next batch that matches fail, before it commits or after, once `skip` of them have passed.
   * Unless a message is given, the connection is lost.
   */
  failNext(when: "before" | "after", matching: RegExp, options?: { message?: string; skip?: number }): void;
}

const lostConnection = "D1_ERROR: Network connection lost.";
const unused = (): Usage => ({ calls: 0, rowsRead: 0, rowsWritten: 0, largestValueBytes: 0 });

/** Counts what production limits and bills, which the local runtime lets pass, and injects faults. */
export function watchDatabase(real: D1Database): WatchedDatabase {
  let usage = unused();
  let fault: { when: string; matching: RegExp; message: string; skip: number } | undefined;

  async function batch(statements) {
    const matches = statements.some(({ text }) => fault?.matching.test(text));
    const failure = matches && fault.skip-- === 0 ? fault : undefined;
    if (failure) fault = undefined;
    usage.calls++;
    if (failure?.when === "before") throw new Error(failure.message);
    const results = await real.batch(statements.map(({ bound }) => bound));
    for (const { meta } of results) {
      usage.rowsRead += meta.rows_read;
      usage.rowsWritten += meta.rows_written;
    }
    if (failure?.when === "after") throw new Error(failure.message);
    return results;
  }

  function statement(text: string, bound: D1PreparedStatement) {
    const all = async () => (await batch([{ text, bound }]))[0];
    return {
      text,
      bound,
      all,
      run: all,
      // `raw` reports no cost, so a read goes through a batch, with its columns told apart.
      async raw() {
        const rows = await (text.startsWith("select") ? this.distinct().all() : all());
        return rows.results.map(Object.values);
      },
      distinct: () => prepare(`select * from (${text})`),
      bind(...values) {
        for (const value of values) {
          const bytes = typeof value === "string" ? Buffer.byteLength(value) : (value?.byteLength ?? 0);
          usage.largestValueBytes = Math.max(usage.largestValueBytes, bytes);
        }
        const distinct = () => prepare(`select * from (${text})`).bind(...values);
        return { ...statement(text, bound.bind(...values)), distinct };
      },
    };
  }
  const prepare = (text: string) => statement(text, real.prepare(text));

  return {
    d1: { prepare, batch } as unknown as D1Database,
    async measure(work) {
      usage = unused();
      await work();
      return { ...usage };
    },
    failNext(when, matching, { message = lostConnection, skip = 0 } = {}) {
      fault = { when, matching, message, skip };
    },
  };
}
