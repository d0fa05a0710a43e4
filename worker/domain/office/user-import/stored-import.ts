// An import in the admin. The shop keeps the file's rows, so that a phone sends them only once.
import { eq, inArray, lt, type SQL } from "drizzle-orm";
import { commit, type Database, read, type Shop, type Write } from "#domain/kernel";
import { toWelcomes, type Welcomes, welcomeReads } from "#domain/messaging/messages";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { dayMs } from "#values/dates";
import { ok, type Result, refuse } from "#values/result";
import type { DryRun } from "./dry-run";
import type { TableRow } from "./read-table";
import { userImportParts, userImports } from "./tables";

export type StoredImport = Omit<typeof userImports.$inferSelect, "sealed"> & { dryRun: DryRun };

/** `isNew` marks a row that the dry run would import. No other row is, whatever changes afterwards. */
export type StoredRow = TableRow & { isNew: boolean };

export const importChanged = refuse(
  "wrong_status",
  "That file is no longer the one being imported. Check what this page now shows.",
);

export async function getImportPage(
  shop: Shop,
  admin: User,
): Promise<Result<{ current: StoredImport | null; welcomes: Welcomes }>> {
  if (!isAdmin(admin)) return adminsOnly;
  const rows = await read(shop.db, { imports: shop.db.select().from(userImports), ...welcomeReads(shop) });
  const [current] = rows.imports;
  return ok({ current: current ? openImport(shop, current) : null, welcomes: toWelcomes(shop, rows) });
}

export function openImport(
  { vault }: Shop,
  { sealed, ...row }: typeof userImports.$inferSelect,
): StoredImport {
  return { ...row, dryRun: JSON.parse(vault.open(sealed)) };
}

export function openPart({ vault }: Shop, { sealed }: { sealed: string }): StoredRow[] {
  return JSON.parse(vault.open(sealed));
}

/** Forgets the file, and so stops its import. Those who have been imported stay. */
export async function discardImport({ db }: Shop, admin: User, id: string): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  await commit(db, deleteImportWrites(db, eq(userImports.id, id)));
  return ok(null);
}

/** The rows hold password hashes, so a file that nobody imports is kept for only a day. */
export async function pruneImports({ db, now }: Shop): Promise<void> {
  await commit(db, deleteImportWrites(db, lt(userImports.createdAt, now() - dayMs)));
}

export function deleteImportWrites(db: Database, which: SQL): Write[] {
  const ids = db.select({ id: userImports.id }).from(userImports).where(which);
  return [
    db.delete(userImportParts).where(inArray(userImportParts.importId, ids)),
    db.delete(userImports).where(which),
  ];
}
