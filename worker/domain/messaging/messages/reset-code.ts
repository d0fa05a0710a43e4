import { eq, sql } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import { defineJob, done, type Encoding, handle, selectedJobWrites } from "#domain/kernel/outbox";
import { botLane, reachableChatId, telegramPort } from "#domain/messaging/telegram";
import { issueResetCode, resetCodeOwner, users } from "#domain/people/accounts";
import { getShopInfo } from "#domain/people/shop-settings";
import { parsePhone } from "#values/phone";
import { type Result, refuse } from "#values/result";
import { toGsm } from "./gsm";
import { smsLane } from "./jobs";
import { smsPort } from "./ports";
import { sendSms } from "./send-sms";

interface SentCode {
  requestId: string;
  code: string;
}

const encoding: Encoding<SentCode> = {
  encode: ({ requestId, code }) => ({ subject: requestId, secret: code }),
  decode: ({ subject, secret }) => ({ requestId: subject, code: secret }),
};

const resetCodeSmsJob = defineJob("sms_reset_code", { ...smsLane, ...encoding });
export const resetCodeChatJob = defineJob("chat_reset_code", { ...botLane, ...encoding });

/** Everyone gets this same answer, so it reveals nothing about a number. */
export const resetCodeRequested = "If this number can be reset by code, we have sent it one.";

export function codeChannels(shop: Shop): { bySms: boolean; byChat: boolean } {
  return { bySms: Boolean(smsPort.of(shop)), byChat: Boolean(telegramPort.of(shop)) };
}

/**
 * Sends a code to the user's linked chat, which costs nothing, or else by SMS. A second request goes both ways,
 * since they may have lost Telegram along with their password.
 */
export async function requestResetCode(shop: Shop, typedPhone: string): Promise<Result<null>> {
  const { bySms, byChat } = codeChannels(shop);
  if (!bySms && !byChat)
    return refuse("no_sms_service", "This shop cannot send codes. Please contact support for a reset link.");
  const phone = parsePhone(typedPhone);
  if (!phone.ok) return phone;
  const hasChat = byChat ? sql`${reachableChatId} is not null` : sql`false`;
  return issueResetCode(shop, phone.value, {
    isReachable: bySms ? sql`true` : hasChat,
    writes: ({ code, isFirstToday, recipient }) => [
      ...selectedJobWrites(shop, resetCodeChatJob, recipient(hasChat), code),
      ...selectedJobWrites(
        shop,
        resetCodeSmsJob,
        recipient(isFirstToday ? sql`not (${hasChat})` : sql`true`),
        code,
      ),
    ],
  });
}

export const sendResetCodeSms = handle(resetCodeSmsJob, async (shop, { requestId, code }, job) => {
  const [user, { name }] = await Promise.all([resetCodeOwner(shop, requestId), getShopInfo(shop)]);
  if (!user) return done;
  const text = `${code} is your ${toGsm(name, 40)} code to reset your password. It works for 10 minutes. Tell it to nobody, not even our staff.`;
  return sendSms(shop, job, user.phone, text);
});

/** The chat to send this request's code to. Undefined if the code can no longer be used. */
export async function resetCodeChat(shop: Shop, requestId: string): Promise<number | undefined> {
  const user = await resetCodeOwner(shop, requestId);
  if (!user) return undefined;
  const [found] = await shop.db.select({ chatId: reachableChatId }).from(users).where(eq(users.id, user.id));
  return found?.chatId ?? undefined;
}
