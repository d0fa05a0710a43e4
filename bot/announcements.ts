import { chatAnnouncementHandler } from "#domain/messaging/announcements";
import { html, lines } from "./html";
import { outgoing, send } from "./send";

/** Telegram makes the links in it tappable by itself. */
export const sendAnnouncementToChats = chatAnnouncementHandler(async (shop, chatId, text) => {
  const sent = await send(shop, outgoing(chatId, lines(html`<b>Announcement</b>`, text)));
  switch (sent.end) {
    case "done":
      return { outcome: sent.messageId ? "accepted" : "unreachable" };
    case "again":
      return { outcome: "later", problem: "Telegram asked the bot to wait.", afterMs: sent.afterMs };
    case "failed":
      return { outcome: "unknown", problem: sent.problem };
    case "dead":
      return { outcome: "refused", problem: sent.problem, ...(sent.isAboutBot && { isAboutAccount: true }) };
  }
});
