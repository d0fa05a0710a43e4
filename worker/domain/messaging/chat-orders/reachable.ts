import { and, eq, type SQL } from "drizzle-orm";
import { chatLinks } from "#domain/messaging/telegram/tables";
import { users } from "#domain/people/accounts/tables";

/** The recipient's columns for a message about money. Join `users`, then `chatLinks` on `isReachable`. */
export const recipientColumns = { balancePesewas: users.balancePesewas, chatId: chatLinks.chatId };

export const isReachable: SQL | undefined = and(
  eq(chatLinks.userId, users.id),
  eq(chatLinks.isBlocked, false),
);
