import type { JobHandler } from "#domain/kernel";
import { showAlertsInChat } from "./admin/alerts";
import { sendNotice } from "./admin/channel";
import { followOrder, tellOrderEnded } from "./buy/follow";
import { answerPaste } from "./pastes";
import { tellProblemAnswered } from "./problems";
import { sendQueued } from "./send";
import { sendSupportReply } from "./support";
import { tellTopUpDecided, tellTopUpReversed } from "./top-up";

/** The outbox jobs whose work is to word and send something. */
export const botJobHandlers: JobHandler[] = [
  sendQueued,
  answerPaste,
  showAlertsInChat,
  sendSupportReply,
  sendNotice,
  followOrder,
  tellOrderEnded,
  tellProblemAnswered,
  tellTopUpDecided,
  tellTopUpReversed,
];
