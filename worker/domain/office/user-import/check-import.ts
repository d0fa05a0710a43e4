import { eq, ne, sql } from "drizzle-orm";
import { commit, insertRows, newId, read, type Shop, withRetries } from "#domain/kernel";
import { listLimits } from "#domain/kernel/spreadsheets";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { invalid, ok, type Result, refuse } from "#values/result";
import { cleanLine } from "#values/text";
import { type MappedWord, maxUploadBytes, maxUploadUsers, uploadTooLarge } from "#values/user-import";
import { toDryRun } from "./dry-run";
import { usersAtOnce } from "./import-users";
import { planImport } from "./plan-import";
import { readTable, type Table } from "./read-table";
import { listUsers } from "./read-users";
import { deleteImportWrites, importChanged, openImport, openPart, type StoredRow } from "./stored-import";
import { userImportParts, userImports } from "./tables";

const stillRunning = refuse("wrong_status", "An import is running. Wait for it to end, or stop it.");
const tooManyRows = refuse(
  "too_large",
  `A file can have at most ${maxUploadUsers.toLocaleString("en")} users here. Split it, and import each part.`,
  "file",
);

/** Reads a file and stores it with its dry run, in place of the one before. No account changes. */
export async function checkFile(
  shop: Shop,
  admin: User,
  file: { name: string; bytes: Uint8Array },
): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  if (file.bytes.length === 0) return invalid("file", "Choose a file that lists your users.");
  if (file.bytes.length > maxUploadBytes) return uploadTooLarge;
  const table = await readTable(file.bytes, listLimits);
  if (!table.ok) return table;
  const { rows, leftOut } = table.value;
  if (rows.length === 0)
    return invalid("file", ["The file has no rows under its headings.", ...leftOut].join(" "));
  if (rows.length > maxUploadUsers) return tooManyRows;
  return storeDryRun(shop, admin, cleanLine(file.name).slice(0, 100), table.value, []);
}

/** Repeats the dry run of the stored file with the owner's mapping. */
export async function mapWords(
  shop: Shop,
  admin: User,
  id: string,
  mapping: MappedWord[],
): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const { imports, parts } = await read(db, {
    imports: db.select().from(userImports).where(eq(userImports.id, id)),
    parts: db
      .select()
      .from(userImportParts)
      .where(eq(userImportParts.importId, id))
      .orderBy(userImportParts.number),
  });
  if (imports[0]?.state !== "checked") return importChanged;
  const { fileName, titles, ignoredColumns, leftOut } = openImport(shop, imports[0]).dryRun;
  const rows = parts.flatMap((part) => openPart(shop, part));
  return storeDryRun(shop, admin, fileName, { rows, titles, ignoredColumns, leftOut }, mapping);
}

async function storeDryRun(
  shop: Shop,
  admin: User,
  fileName: string,
  table: Table,
  mapping: MappedWord[],
): Promise<Result<null>> {
  const { db, vault } = shop;
  const list = listUsers(table, mapping);
  const plan = await planImport(db, list);
  const newLines = new Set(plan.fresh.map(({ line }) => line));
  const rows: StoredRow[] = table.rows.map((row) => ({ ...row, isNew: newLines.has(row.line) }));
  const importId = newId(shop.random);
  const parts = Array.from({ length: Math.ceil(rows.length / usersAtOnce) }, (_, number) => {
    const some = rows.slice(number * usersAtOnce, (number + 1) * usersAtOnce);
    return { importId, number, sealed: vault.seal(JSON.stringify(some)) };
  });
  const insert = db.insert(userImports).values({
    id: importId,
    // If an import has started meanwhile, the state is null and the transaction fails.
    state: sql`iif(exists (select 1 from ${userImports}), null, 'checked')`,
    adminId: admin.id,
    sealed: vault.seal(JSON.stringify(toDryRun(fileName, list, plan))),
    partCount: parts.length,
    createdAt: shop.now(),
  });
  return withRetries(shop, async () => {
    if ((await db.$count(userImports, eq(userImports.state, "running"))) > 0) return stillRunning;
    await commit(db, [
      ...deleteImportWrites(db, ne(userImports.state, "running")),
      insert,
      ...insertRows(userImportParts, parts),
    ]);
    return ok(null);
  });
}
