import { and, eq, type SQL } from "drizzle-orm";
import { chatLinks } from "#domain/messaging/telegram/tables";
import { users } from "#domain/people/accounts/tables";

/** What a message about money needs to know of its reader. Join `users`, then `chatLinks` on `isReachable`. */
export const readerColumns = { balancePesewas: users.balancePesewas, chatId: chatLinks.chatId };

export const isReachable: SQL | undefined = and(
  eq(chatLinks.userId, users.id),
  eq(chatLinks.isBlocked, false),
);
