import { done, handle, type JobHandler } from "#domain/kernel/outbox";
import { postNoticeJob } from "#domain/messaging/telegram";
import { connectionAlertJob } from "#domain/office/connections";
import { showAlertsInChat } from "./admin/alerts";
import { tellDebt } from "./agent/earnings";
import { tellStoreSales } from "./agent/sales-digest";
import { sendAnnouncementToChats } from "./announcements";
import { followOrder, tellOrderEnded } from "./buy/follow";
import { showLateNumbers } from "./buy/late-numbers";
import { answerPaste } from "./pastes";
import { tellPayoutEnded } from "./payouts";
import { tellProblemAnswered } from "./problems";
import { tellResetCode } from "./reset-code";
import { botPort, outgoing, send, sendQueued } from "./send";
import { tellCostRose } from "./store-prices";
import { sendSupportReply } from "./support";
import { tellTopUpDecided, tellTopUpReversed } from "./top-up";

/** A channel that refuses the bot ends as a failed job, which shows under Needs attention. */
const sendNotice = handle(postNoticeJob, (shop, { channel, notice }) =>
  send(shop, outgoing(channel, notice)),
);

/** It is queued even when the shop has no bot, since the change that it tells of may be the one that adds it. */
const sendConnectionAlert = handle(connectionAlertJob, async (shop, { chatId, text }) =>
  botPort.of(shop) ? send(shop, outgoing(chatId, text)) : done,
);

/** The outbox jobs whose work is to word and send something. */
export const botJobHandlers: JobHandler[] = [
  sendQueued,
  answerPaste,
  showAlertsInChat,
  sendSupportReply,
  sendNotice,
  sendConnectionAlert,
  sendAnnouncementToChats,
  showLateNumbers,
  followOrder,
  tellCostRose,
  tellDebt,
  tellOrderEnded,
  tellPayoutEnded,
  tellProblemAnswered,
  tellResetCode,
  tellStoreSales,
  tellTopUpDecided,
  tellTopUpReversed,
];
