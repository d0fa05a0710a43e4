import { eq, type SQL, sql } from "drizzle-orm";
import { compiledRead } from "../database/compiled";
import type { Read, Write } from "../database/transaction";
import type { Database } from "../shop";
import { settings } from "./tables";

export interface Setting<T> {
  load(db: Database): Promise<T>;
  /** `query` and `from` split `load` in two, so that the read can share a round trip with others. */
  query(db: Database): Read<{ value: object }[]>;
  from(rows: { value: object }[]): T;
  /** Changes only the fields given, so that two admins saving different ones both succeed. */
  change(db: Database, fields: Partial<T>): Write;
  /** A condition for another query: this field was saved as true. */
  isOn(field: keyof T & string): SQL;
  /** A column for another query: the value of a field that is a number, or a switch as 0 or 1. */
  numberIn(field: keyof T & string): SQL<number>;
}

/** A group of settings. A field that was never saved has its default, so new fields need no migration. */
export function defineSetting<T extends object>(name: string, defaults: T): Setting<T> {
  const setting: Setting<T> = {
    load: async (db) => setting.from(await setting.query(db)),
    query: compiledRead((db) =>
      db.select({ value: settings.value }).from(settings).where(eq(settings.name, name)),
    ),
    from: (rows) => ({ ...defaults, ...rows[0]?.value }),
    change: (db, fields) =>
      db
        .insert(settings)
        .values({ name, value: fields })
        .onConflictDoUpdate({
          target: settings.name,
          set: { value: sql`json_patch(${settings.value}, excluded.value)` },
        }),
    isOn: (field) =>
      sql`exists (select 1 from ${settings} as saved where saved.name = ${name} and saved.value ->> ${field})`,
    numberIn: (field) =>
      sql`coalesce((select saved.value ->> ${field} from ${settings} as saved where saved.name = ${name}), ${Number(defaults[field])})`,
  };
  return setting;
}
