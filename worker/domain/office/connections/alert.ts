// Tells every admin of a change, in their linked chat and by e-mail. Unlike the inbox's alerts, it cannot be turned off.
import { and, eq } from "drizzle-orm";
import { newId, type Port, type Shop, type Write } from "#domain/kernel";
import { defineJob, done, handle, jobWrites } from "#domain/kernel/outbox";
import { emailPort } from "#domain/messaging/messages";
import { telegramPort } from "#domain/messaging/telegram";
import { isAdmin, type User, userColumns, users } from "#domain/people/accounts";
import { chatLinks } from "#tables/messaging/telegram";
import { connectionsPath } from "#values/connections";
import { takeUpAfterMs } from "./take-up";

type ChatAlert = { chatId: number; text: string };
/** Tries with the same `key` arrive once. */
type EmailAlert = { key: string; to: string; text: string };
type Alert = { chats: ChatAlert[]; emails: EmailAlert[] };

const subject = "An admin has been in your shop's Connections";

export const connectionAlertJob = defineJob<ChatAlert>("alert_connection", {
  lane: "telegram",
  encode: ({ chatId, text }) => ({ subject: String(chatId), secret: text }),
  decode: ({ subject, secret }) => ({ chatId: Number(subject), text: secret }),
});

const emailJob = defineJob<EmailAlert>("email_connection", {
  lane: "email",
  encode: ({ key, to, text }) => ({ subject: key, secret: JSON.stringify({ to, text }) }),
  decode: ({ subject, secret }) => ({ key: subject, ...JSON.parse(secret) }),
});

/** For each full admin, and so for the one who acted too, whose password may be stolen. */
export async function alertOf({ db, url, random }: Shop, actor: User, change: string): Promise<Alert> {
  const found = await db
    .select({ admin: userColumns, chatId: chatLinks.chatId })
    .from(users)
    .leftJoin(chatLinks, and(eq(chatLinks.userId, users.id), eq(chatLinks.isBlocked, false)))
    .where(eq(users.level, "Admin"));
  const admins = found.filter(({ admin }) => isAdmin(admin));
  const text = `🔑 ${actor.username} ${change}.\nIf you did not expect this, check ${url}${connectionsPath} now.`;
  return {
    chats: admins.flatMap(({ chatId }) => (chatId === null ? [] : { chatId, text })),
    emails: admins.flatMap(({ admin }) => (admin.email ? { key: newId(random), to: admin.email, text } : [])),
  };
}

/** `changed` is the port whose key the alert is about. Its jobs wait until the runners have the new key. */
export function alertWrites(shop: Shop, { chats, emails }: Alert, changed?: Port): Write[] {
  const delayOf = (port: Port): number => (port === changed ? takeUpAfterMs : 0);
  return [
    ...jobWrites(shop, connectionAlertJob, chats, delayOf(telegramPort)),
    ...jobWrites(shop, emailJob, emails, delayOf(emailPort)),
  ];
}

/**
 * The next bot or mail account may be a stranger's, or none, so the one that is going gets one try at the alert.
 * `shop` must be as it was before the change.
 */
export async function alertThroughOldKey(shop: Shop, { chats, emails }: Alert, changed: Port): Promise<void> {
  if (changed === telegramPort)
    await Promise.all(chats.map(({ chatId, text }) => telegramPort.of(shop)?.tell(chatId, text)));
  if (changed === emailPort)
    await Promise.all(emails.map((email) => emailPort.of(shop)?.send({ ...email, subject })));
}

export const sendConnectionEmail = handle(emailJob, async (shop, email) => {
  const answer = await emailPort.of(shop)?.send({ ...email, subject });
  if (!answer || answer.outcome === "accepted") return done;
  const problem = `An e-mail to ${email.to} about a change under Connections may not have been sent. ${answer.problem}`;
  if (answer.outcome === "refused") return { end: "dead", problem };
  return { end: "failed", problem, afterMs: answer.outcome === "later" ? answer.afterMs : undefined };
});
