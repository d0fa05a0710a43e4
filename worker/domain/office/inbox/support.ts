import { and, eq, gt, type SQL } from "drizzle-orm";
import { among, commit, insertRows, newId, type Shop } from "#domain/kernel";
import { defineJob, jobWrites } from "#domain/kernel/outbox";
import { chatPaceMs } from "#domain/messaging/telegram";
import { adminsOnly, type User } from "#domain/people/accounts";
import { minuteMs } from "#values/dates";
import { ok, type Result, refuse } from "#values/result";
import { parseText } from "#values/text";
import { alertKinds } from "./alerts/kinds";
import { alertWrites } from "./alerts/open-alerts";
import type { SupportLetter } from "./alerts/read-alerts";
import { listRecipients } from "./alerts/recipients";
import { refreshAlerts } from "./alerts/redraw";
import { supportMessages } from "./tables";

interface Writer {
  chatId: number;
  /** Their name at Telegram, which anyone can set to anything. */
  name: string;
  user: User | null;
}

export const supportReplyJob = defineJob<{ chatId: number; text: string }>("support_reply", {
  lane: "telegram",
  encode: ({ chatId, text }) => ({ subject: String(chatId), secret: text }),
  decode: ({ subject, secret }) => ({ chatId: Number(subject), text: secret }),
});

/** Enough for someone who types a line at a time. A chat's messages arrive one by one, so counting first is safe. */
const maxMessages = 10;
const windowMs = 10 * minuteMs;
/** Leaves room, in Telegram's 4,096, for the lines around it. */
const maxPartLength = 3500;

/** Passes a person's message to the admins who take support messages. */
export async function writeToSupport(shop: Shop, from: Writer, typed: string): Promise<Result<null>> {
  const parts = parseMessage(typed);
  if (!parts.ok) return parts;
  const { db, now } = shop;
  const { chatId, name, user } = from;
  const [recipients, lately] = await Promise.all([
    listRecipients(shop),
    db.$count(
      supportMessages,
      and(eq(supportMessages.chatId, chatId), gt(supportMessages.createdAt, now() - windowMs)),
    ),
  ]);
  if (lately >= maxMessages) {
    return refuse("busy", "That one was not sent: you have written a lot just now. Please wait ten minutes.");
  }
  if (!recipients.some(({ kinds }) => kinds.includes("support"))) {
    return refuse("not_found", "That was not sent, because no admin reads this chat at the moment.");
  }
  const sender = user
    ? `${user.username}, ${user.phone}${user.status === "Banned" ? ", banned" : ""}`
    : `Not linked to an account. Named at Telegram: ${name}`;
  const rows = parts.value.map((text) => ({
    id: newId(shop.random),
    chatId,
    sealed: shop.vault.seal(JSON.stringify({ sender, text } satisfies SupportLetter)),
    createdAt: now(),
  }));
  const opened = rows.map(({ id }) => ({ kind: "support" as const, subject: id }));
  await commit(db, [...insertRows(supportMessages, rows), ...alertWrites(shop, recipients, opened)]);
  return ok(null);
}

/** Whether this chat has written something that the shop has not answered yet. */
export async function awaitsSupport({ db }: Shop, chatId: number): Promise<boolean> {
  return (await db.$count(supportMessages, unansweredIn(chatId))) > 0;
}

function unansweredIn(chatId: number): SQL | undefined {
  return and(eq(supportMessages.chatId, chatId), eq(supportMessages.isAnswered, false));
}

/** Sends an admin's reply to whoever wrote that message. It answers all that they have written so far. */
export async function answerSupport(
  shop: Shop,
  admin: User,
  messageId: string,
  typed: string,
): Promise<Result<null>> {
  if (!alertKinds.support.isFor(admin)) return adminsOnly;
  const parts = parseMessage(typed);
  if (!parts.ok) return parts;
  const { db } = shop;
  const [message] = await db.select().from(supportMessages).where(eq(supportMessages.id, messageId));
  if (!message) return refuse("not_found", "That message is too old to answer.");
  const waiting = await db
    .select({ id: supportMessages.id })
    .from(supportMessages)
    .where(unansweredIn(message.chatId));
  const ids = waiting.map(({ id }) => id);
  // Jobs that are due together run together, and could arrive out of order.
  const replies = parts.value.flatMap((text, place) =>
    jobWrites(shop, supportReplyJob, [{ chatId: message.chatId, text }], place * chatPaceMs),
  );
  await commit(db, [
    db.update(supportMessages).set({ isAnswered: true }).where(among(supportMessages.id, ids)),
    ...replies,
    ...refreshAlerts(shop, { actorId: admin.id, subjects: ids }),
  ]);
  return ok(null);
}

/** The whole text, in parts that each fit a message and never end inside a character. */
function parseMessage(typed: string): Result<string[]> {
  const parsed = parseText(typed, { field: "text", label: "A message", maxLength: 8192, multiline: true });
  if (!parsed.ok) return parsed;
  return ok(parsed.value.match(new RegExp(`[^]{1,${maxPartLength}}(?<![\\ud800-\\udbff])`, "g")) ?? []);
}
