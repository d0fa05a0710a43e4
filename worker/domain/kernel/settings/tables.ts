import { sqliteTable, text } from "drizzle-orm/sqlite-core";

/** What the owner sets from the admin pages: one JSON object for each group of settings. */
export const settings = sqliteTable("settings", {
  name: text("name").primaryKey(),
  value: text("value", { mode: "json" }).notNull().$type<object>(),
});
