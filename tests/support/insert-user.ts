import { randomInt } from "node:crypto";
import { drizzle } from "drizzle-orm/d1";
import { hashToken, newId, newToken, secureRandom } from "#domain/kernel";
import { type User, users } from "#domain/people/accounts";
import { apiKeys, sessions } from "#tables/people/accounts";
import { dayMs } from "#values/dates";
import type { Level } from "#values/levels";
import type { LocalShop } from "../../cli/local/start-shop";
import { password, passwordHash } from "./password";

export interface Account {
  id: string;
  username: string;
  phone: string;
  email: string;
  level: Level;
  password: string;
  token: string;
}

let lastSerial = randomInt(1_000_000);

/** A user and a session, written straight to the database. */
export async function insertUser(shop: LocalShop, level: Level, role: Partial<User> = {}): Promise<Account> {
  const serial = String(++lastSerial).padStart(7, "0");
  const username = `${level.toLowerCase()}-${serial}`;
  const user = {
    id: newId(secureRandom),
    username,
    phone: `059${serial}`,
    email: `${username}@example.com`,
    level,
  };
  await drizzle(await shop.database())
    .insert(users)
    .values({ ...user, ...role, passwordHash, createdAt: Date.now() });
  return { ...user, password, token: await insertSession(shop, user.id) };
}

/** Gives its token. A real session ends at midnight, which would fail a run that crosses it. */
export async function insertSession(shop: LocalShop, userId: string): Promise<string> {
  const token = newToken(secureRandom);
  const createdAt = Date.now();
  await drizzle(await shop.database())
    .insert(sessions)
    .values({ id: hashToken(token), userId, createdAt, expiresAt: createdAt + dayMs });
  return token;
}

export async function insertApiKey(shop: LocalShop, { id }: Account): Promise<string> {
  const key = `cedi_${newToken(secureRandom)}`;
  await drizzle(await shop.database())
    .insert(apiKeys)
    .values({ id: hashToken(key), userId: id, name: "Site", ending: key.slice(-4), createdAt: Date.now() });
  return key;
}
