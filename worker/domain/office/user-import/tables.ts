import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The file that an admin last chose. There is at most one row, and each dry run gives it a new id. */
export const userImports = sqliteTable("user_imports", {
  id: text("id").primaryKey(),
  state: text("state", { enum: ["checked", "running", "done"] }).notNull(),
  /** Who chose the file, and then who started the import. */
  adminId: text("admin_id").notNull(),
  /** The `DryRun` as sealed JSON, since it quotes the file. */
  sealed: text("sealed").notNull(),
  partCount: integer("part_count").notNull(),
  partsDone: integer("parts_done").notNull().default(0),
  importedCount: integer("imported_count").notNull().default(0),
  creditedPesewas: integer("credited_pesewas").notNull().default(0),
  owedPesewas: integer("owed_pesewas").notNull().default(0),
  /** The rows that passed the dry run and could not be imported after all, each followed by a space. */
  missedLines: text("missed_lines").notNull().default(""),
  createdAt: integer("created_at").notNull(),
});

/** The file's rows as sealed JSON, one transaction's worth to a part. A part is deleted as it is imported. */
export const userImportParts = sqliteTable(
  "user_import_parts",
  {
    importId: text("import_id").notNull(),
    number: integer("number").notNull(),
    sealed: text("sealed").notNull(),
  },
  (table) => [primaryKey({ columns: [table.importId, table.number] })],
);
