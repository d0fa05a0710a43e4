import { commit, type Shop, type Write } from "#domain/kernel";
import { only } from "#values/assert";
import { type User, userById, userNews } from "./user";

/** Commits a change to a user, notifies their open pages and the admins', and returns the updated user. */
export async function saveUser(shop: Shop, userId: string, writes: readonly Write[]): Promise<User> {
  const { saved } = await commit(shop.db, writes, { saved: userById(shop.db, userId) });
  await shop.live.tellUser(userId, userNews.of(saved));
  return only(saved, "the saved user");
}
