// A call to the local D1 crosses two Workers, which costs ten times more than its SQL. That D1 is itself a
// Durable Object's SQLite, so a test that runs inside an object can call the same engine, with the same limits,
// directly. `npm run test:long` runs the same tests on the local D1.
import { env, runInDurableObject } from "cloudflare:test";

let storage: DurableObjectStorage | undefined;
let trips = 0;

/** Runs a test inside the object that holds its database. */
export function inDatabaseObject(runTest: () => Promise<void>): Promise<void> {
  return runInDurableObject(env.TEST_DATABASE.getByName("tests"), async (_object, state) => {
    storage = state.storage;
    await runTest().finally(useLocalD1);
  });
}

/** Gives the rest of this test the local D1, which the Worker and its objects see, and whose calls take time. */
export function useLocalD1(): void {
  storage = undefined;
}

/** That object's SQLite behind D1's interface, or undefined if the test uses the local D1. */
export function objectDatabase(): D1Database | undefined {
  return storage && asD1(storage);
}

function asD1(storage: DurableObjectStorage): D1Database {
  async function batch(statements) {
    await travel();
    try {
      return storage.transactionSync(() => statements.map(run));
    } catch (error) {
      throw new Error(`D1_ERROR: ${error.message}`);
    } finally {
      await travel();
    }
  }

  function run({ text, values }) {
    const cursor = storage.sql.exec(text, ...values);
    const results = cursor.toArray();
    return { success: true, results, meta: { rows_read: cursor.rowsRead, rows_written: cursor.rowsWritten } };
  }

  function prepare(text: string, values: unknown[] = []) {
    const all = async () => (await batch([{ text, values }]))[0];
    return { text, values, all, run: all, bind: (...bound: unknown[]) => prepare(text, bound.map(asSent)) };
  }
  return { prepare, batch } as unknown as D1Database;
}

/** Lets all other work reach its own next call, so that concurrent requests race as they do over a network. */
async function travel(): Promise<void> {
  for (let turn = 0; turn < 200; turn++) await null;
  // A timer is too slow for every call. With none, a loop of calls would never let the test time out.
  if (++trips % 500 === 0) await scheduler.wait(0);
}

function asSent(value: unknown): unknown {
  if (typeof value === "boolean") return Number(value);
  if (value === null || typeof value === "string" || typeof value === "number") return value;
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return value;
  throw new Error(`D1_TYPE_ERROR: Type '${typeof value}' not supported for value '${value}'`);
}
