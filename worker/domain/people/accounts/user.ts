import { eq, getTableColumns, sql } from "drizzle-orm";
import {
  commit,
  compiledRead,
  type Database,
  defineNews,
  type Read,
  type Shop,
  type Write,
} from "#domain/kernel";
import { only } from "#values/assert";
import { type Refusal, refuse } from "#values/result";
import { users } from "./tables";

export type User = Omit<typeof users.$inferSelect, "passwordHash" | "phoneChangedAt"> & {
  /** Set when a program is acting for the user with an API key. */
  viaKey?: boolean;
};

export const userNews = defineNews<User>("users");

const { passwordHash: _secret, phoneChangedAt: _internal, ...columns } = getTableColumns(users);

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

/** Commits a change to a user, notifies their open pages and the admins', and returns the updated user. */
export async function saveUser(shop: Shop, userId: string, writes: readonly Write[]): Promise<User> {
  const { saved } = await commit(shop.db, writes, { saved: userById(shop.db, userId) });
  await shop.live.tellUser(userId, userNews.of(saved));
  return only(saved, "the saved user");
}
