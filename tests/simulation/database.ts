import initSqlJs from "sql.js";

/** The text of `migrations/`, put here by `bundleSimulation`. */
declare const MIGRATIONS: string;

const { Database } = await initSqlJs();

export interface Statement {
  text: string;
  values: unknown[];
}
type Answer = { columns: string[]; rows: unknown[][] };

/** SQLite in this process, with the real migrations. */
export class Sqlite {
  readonly #db = new Database();
  readonly #prepared = new Map();

  constructor() {
    this.#db.run(`pragma foreign_keys = on; pragma journal_mode = memory; pragma locking_mode = exclusive;
      pragma synchronous = off; pragma temp_store = memory; pragma cache_size = -64000; ${MIGRATIONS}`);
  }

  /** All of them or none, as D1 runs a batch. */
  transaction(statements: Statement[]): Answer[] {
    this.#run("begin");
    try {
      const answers = statements.map(({ text, values }) => this.#run(text, values));
      this.#run("commit");
      return answers;
    } catch (error) {
      this.#run("rollback");
      throw error;
    }
  }

  /** A look at the tables that takes no time and never fails. */
  rows(text: string, ...values: unknown[]) {
    return toObjects(this.#run(text, values));
  }

  close(): void {
    this.#db.close();
  }

  #run(text: string, values: unknown[] = []): Answer {
    if (!this.#prepared.has(text)) this.#prepared.set(text, { statement: this.#db.prepare(text) });
    const prepared = this.#prepared.get(text);
    const { statement } = prepared;
    try {
      statement.bind(values);
      const rows = [];
      while (statement.step()) rows.push(statement.get());
      prepared.columns ??= statement.getColumnNames();
      return { columns: prepared.columns, rows };
    } finally {
      statement.reset();
    }
  }
}

/** As much of D1's interface as drizzle uses, over one function that makes a round trip. */
export function asD1(roundTrip: (statements: Statement[]) => Promise<Answer[]>): D1Database {
  const batch = async (statements: Statement[]) =>
    (await roundTrip(statements)).map((answer) => ({ success: true, results: toObjects(answer) }));
  function prepare(text: string, values: unknown[] = []) {
    const all = async () => (await batch([{ text, values }]))[0];
    const raw = async () => (await roundTrip([{ text, values }]))[0].rows;
    return { text, values, all, run: all, raw, bind: (...bound: unknown[]) => prepare(text, bound) };
  }
  return { prepare, batch } as unknown as D1Database;
}

function toObjects({ columns, rows }: Answer) {
  return rows.map((row) => {
    const object = {};
    for (let place = 0; place < columns.length; place++) object[columns[place]] = row[place];
    return object;
  });
}
