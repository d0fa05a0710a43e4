import { and, eq, exists, gt, or, type SQL, sql } from "drizzle-orm";
import { auditWriteIfChanged, commit, hashToken, newToken, type Shop, type Write } from "#domain/kernel";
import {
  banned,
  type Caller,
  notWithKey,
  signedOut,
  stillSignedIn,
  type User,
  userColumns,
  users,
} from "#domain/people/accounts";
import { minuteMs } from "#values/dates";
import { ok, type Result, refuse } from "#values/result";
import { botUsername, chatLink, deepLink } from "./identity";
import { telegramPort } from "./port";
import { chatLinkCodes, chatLinks, conversations } from "./tables";

export type LinkedChat = typeof chatLinks.$inferSelect;

/** Long enough to install Telegram on a slow network. Whoever opens the link can spend the wallet. */
export const linkCodeLifeMs = 15 * minuteMs;

const codeExpired = refuse(
  "link_expired",
  "This link has expired or has already been used. Please get a new one from your profile.",
);

/** A one-use link that replaces the user's earlier one. `pageUrl` is the same link for a page to show. */
export async function startLinking(
  shop: Shop,
  caller: Caller,
): Promise<Result<{ url: string; pageUrl: string }>> {
  const { user } = caller;
  if (user.viaKey) return notWithKey;
  if (!telegramPort.of(shop)) return refuse("no_bot", "This shop has no Telegram bot.");
  const username = await botUsername(shop);
  if (!username) return refuse("bot_unavailable", "Telegram is not answering. Please try again in a minute.");
  const code = newToken(shop.random);
  const id = hashToken(code);
  const { stored } = await commit(
    shop.db,
    [
      sql`insert or replace into ${chatLinkCodes} (id, user_id, expires_at)
        select ${id}, ${user.id}, ${shop.now() + linkCodeLifeMs} where ${stillSignedIn(caller)}`,
    ],
    { stored: shop.db.select().from(chatLinkCodes).where(eq(chatLinkCodes.id, id)) },
  );
  if (stored.length === 0) return signedOut;
  return ok({ url: deepLink(username, code), pageUrl: chatLink(shop, username, code) });
}

/** The user whose account this code may still link. Looking does not use it up. */
export async function linkCodeOwner({ db, now }: Shop, code: string): Promise<Result<User>> {
  const [user] = await db
    .select(userColumns)
    .from(chatLinkCodes)
    .innerJoin(users, eq(users.id, chatLinkCodes.userId))
    .where(and(eq(chatLinkCodes.id, hashToken(code)), gt(chatLinkCodes.expiresAt, now())));
  if (!user) return codeExpired;
  return user.status === "Banned" ? banned : ok(user);
}

/** Uses up a code. The chat leaves any other account, and the account leaves any other chat. */
export async function linkChat(
  shop: Shop,
  code: string,
  { chatId, name }: Pick<LinkedChat, "chatId" | "name">,
): Promise<Result<{ user: User; formerChatId: number | undefined }>> {
  const { db } = shop;
  const owner = await linkCodeOwner(shop, code);
  if (!owner.ok) return owner;
  const user = owner.value;
  const formerChatId = (await linkedChat(shop, user))?.chatId;
  // The code is checked again inside the transaction, so that of two chats with one code only one is linked.
  const isCode = eq(chatLinkCodes.id, hashToken(code));
  const isUnused = exists(db.select().from(chatLinkCodes).where(isCode));
  const { used } = await commit(
    db,
    [
      db
        .delete(chatLinks)
        .where(and(or(eq(chatLinks.chatId, chatId), eq(chatLinks.userId, user.id)), isUnused)),
      sql`insert into ${chatLinks} (chat_id, user_id, name, created_at)
        select ${chatId}, ${user.id}, ${name}, ${shop.now()} where ${isUnused}`,
      auditWriteIfChanged(shop, user.id, `linked the Telegram chat of ${name}`, user.id),
      db.delete(conversations).where(eq(conversations.chatId, chatId)),
    ],
    { used: db.delete(chatLinkCodes).where(isCode).returning() },
  );
  if (used.length === 0) return codeExpired;
  return ok({ user, formerChatId: formerChatId === chatId ? undefined : formerChatId });
}

export async function linkedChat({ db }: Shop, user: Pick<User, "id">): Promise<LinkedChat | null> {
  const [link] = await db.select().from(chatLinks).where(eq(chatLinks.userId, user.id));
  return link ?? null;
}

/** For a query that joins `users`: the user's chat, or null if they have none or have blocked the bot. */
export const reachableChatId = sql<number | null>`(select chat_id from ${chatLinks}
  where ${chatLinks}.user_id = ${users}.id and not is_blocked)`;

export async function unlinkChat(shop: Shop, { id }: User): Promise<void> {
  const audit = auditWriteIfChanged(shop, id, "unlinked their Telegram chat", id);
  await commit(shop.db, [...unlinkWrites(shop, { userId: id }), audit]);
}

/** Also cancels a link that was not yet opened. */
export function unlinkWrites(
  { db }: Shop,
  { userId, onlyIf }: { userId: string; onlyIf?: SQL | undefined },
): Write[] {
  return [chatLinkCodes, chatLinks].map((table) =>
    db.delete(table).where(and(eq(table.userId, userId), onlyIf)),
  );
}
