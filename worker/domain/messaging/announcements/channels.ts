import type { Shop } from "#domain/kernel";
import { handle, type JobHandler } from "#domain/kernel/outbox";
import { smsPort, transmitSms } from "#domain/messaging/messages";
import { telegramPort } from "#domain/messaging/telegram";
import { mailingJobs } from "./jobs";
import { sendSlice } from "./send-slice";
import type { Answer } from "./settle-slice";

/** Ten at a time. The gateways state no limit, and two waves that time out still end inside a job's lease. */
export const sendAnnouncementBySms = handle(mailingJobs.sms, (shop, _subject, { kind }) =>
  sendSlice(shop, {
    channel: "sms",
    givesWayTo: "sms",
    waves: 2,
    async send(phone, text) {
      const gateway = smsPort.of(shop);
      if (!gateway) return { answer: notConnected("No SMS gateway is connected.") };
      return transmitSms(shop, gateway, { kind, phone, text });
    },
  }),
);

/** Fifteen a second at most, which leaves half of Telegram's thirty to orders and replies. */
export function chatAnnouncementHandler(
  sendToChat: (shop: Shop, chatId: number, text: string) => Promise<Answer>,
): JobHandler {
  return handle(mailingJobs.chat, (shop) =>
    sendSlice(shop, {
      channel: "chat",
      givesWayTo: "telegram",
      waves: 3,
      send: async (chatId, text) => ({
        answer: telegramPort.of(shop)
          ? await sendToChat(shop, Number(chatId), text)
          : notConnected("No bot is connected."),
      }),
    }),
  );
}

function notConnected(problem: string): Answer {
  return { outcome: "refused", problem, isAboutAccount: true };
}
