import { eq, getTableColumns, sql } from "drizzle-orm";
import { type Refusal, refuse } from "#values/result";
import type { Read } from "../core/batch";
import { compiledRead } from "../core/compiled";
import type { Database } from "../core/shop";
import { users } from "./tables";

export type User = Omit<typeof users.$inferSelect, "passwordHash"> & {
  /** Set when a program is acting for the user with an API key. */
  viaKey?: boolean;
};

declare module "../core/news" {
  interface NewsRecords {
    users: User;
  }
}

const { passwordHash: _secret, ...columns } = getTableColumns(users);

/** Every column of a user but the password's hash. */
export const userColumns = columns;

export function userById(db: Database, id: string): Read<User[]> {
  return oneUser(db, { id });
}

const oneUser = compiledRead((db) =>
  db
    .select(userColumns)
    .from(users)
    .where(eq(users.id, sql.placeholder("id"))),
);

export const noSuchUser: Refusal = refuse("not_found", "There is no such user.");
