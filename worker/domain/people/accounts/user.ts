import { eq, getTableColumns, sql } from "drizzle-orm";
import { compiledRead, type Database, defineNews, type Read } from "#domain/kernel";
import { type Refusal, refuse } from "#values/result";
import { users } from "./tables";

export type User = Omit<typeof users.$inferSelect, "passwordHash"> & {
  /** Set when a program is acting for the user with an API key. */
  viaKey?: boolean;
};

export const userNews = defineNews<User>("users");

const { passwordHash: _secret, ...columns } = getTableColumns(users);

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
