/** D1 refuses a statement over 100 KB, and a character takes up to three bytes. */
const MAX_STATEMENT_LENGTH = 30_000;
const PART_LENGTH = 15_000;
const PARTS = "restore_parts";

/** Splits a dump into statements. It relies on the dump having no comments and no triggers. */
export function splitStatements(dump: string): string[] {
  return (dump.match(/(?:[^';]+|'[^']*')+/g) ?? []).map((statement) => statement.trim()).filter(Boolean);
}

/** Orders and splits a dump so that D1 accepts it: the schema, then parent tables' rows before children's. */
export function toLoadable(statements: string[]): string[] {
  const rows = new Map<string, string[]>(
    [...tablesOf(statements), "sqlite_sequence"].map((table) => [table, []]),
  );
  for (const statement of statements)
    rows.get(/^INSERT INTO "?(\w+)/.exec(statement)?.[1] ?? "")?.push(statement);
  return [
    ...statements.filter(
      (statement) => /^CREATE /i.test(statement) && !isInternal(tableCreatedBy(statement)),
    ),
    `CREATE TABLE ${PARTS} (id integer PRIMARY KEY, text text NOT NULL)`,
    ...[...rows].flatMap(([table, inserts]) =>
      table === "sqlite_sequence"
        ? ["DELETE FROM sqlite_sequence", ...inserts]
        : inserts.flatMap(splitLongInsert),
    ),
    `DROP TABLE ${PARTS}`,
  ];
}

/** The tables that a dump creates, each after the tables that it references. */
export function tablesOf(statements: string[]): string[] {
  const parents = new Map<string, string[]>();
  for (const statement of statements) {
    const table = tableCreatedBy(statement);
    if (!table || isInternal(table)) continue;
    parents.set(
      table,
      Array.from(statement.matchAll(/REFERENCES [`"]?(\w+)/gi), ([, parent = ""]) => parent),
    );
  }
  const ordered: string[] = [];
  function visit(table: string): void {
    const own = parents.get(table);
    if (!own) return;
    parents.delete(table);
    own.forEach(visit);
    ordered.push(table);
  }
  [...parents.keys()].forEach(visit);
  return ordered;
}

/** The migrations that were applied to the dumped database. */
export function migrationsOf(statements: string[]): string[] {
  return statements.flatMap(
    (statement) => /^INSERT INTO "?d1_migrations\b[^']*'([^']+)'/.exec(statement)?.[1] ?? [],
  );
}

export function isInternal(table = ""): boolean {
  return /^(_cf_|sqlite_)/.test(table);
}

function tableCreatedBy(statement: string): string | undefined {
  return /^CREATE TABLE (?:IF NOT EXISTS )?[`"]?(\w+)/i.exec(statement)?.[1];
}

/** A product's image is longer than a statement may be, so long text is first built up in a table of parts. */
function splitLongInsert(insert: string): string[] {
  if (insert.length <= MAX_STATEMENT_LENGTH) return [insert];
  const building = [`DELETE FROM ${PARTS}`];
  const short = insert.replace(/(?:'[^']*')+/g, (literal, id: number) => {
    if (literal.length < 1000) return literal;
    building.push(`INSERT INTO ${PARTS} VALUES (${id}, '')`);
    const text = literal.slice(1, -1).replaceAll("''", "'");
    for (const [part] of text.matchAll(new RegExp(`.{1,${PART_LENGTH}}`, "gsu"))) {
      building.push(`UPDATE ${PARTS} SET text = text || '${part.replaceAll("'", "''")}' WHERE id = ${id}`);
    }
    return `(SELECT text FROM ${PARTS} WHERE id = ${id})`;
  });
  return [...building, short];
}

export function joinStatements(statements: string[]): string {
  return `${statements.join(";\n")};\n`;
}

/** Joins statements into packs, each within D1's limit on the length of one statement. */
export function packStatements(statements: string[]): string[] {
  const packs: string[] = [];
  for (const statement of statements) {
    const last = packs.at(-1);
    if (last && last.length + statement.length < MAX_STATEMENT_LENGTH)
      packs[packs.length - 1] += `;${statement}`;
    else packs.push(statement);
  }
  return packs;
}
