import type { JobHandlers } from "#domain/kernel/outbox/run-jobs";
import { single } from "#domain/kernel/outbox/single";
import { showAlertsJob } from "./admin/alerts";
import { postNoticeJob } from "./admin/channel";
import { followOrder, tellOrderEnded } from "./buy/follow";
import { answerPaste } from "./pastes";
import { tellProblemAnswered } from "./problems";
import { sendQueued } from "./send";
import { sendSupportReply } from "./support";
import { tellTopUpDecided } from "./top-up";
import { tellTopUpReversed } from "./top-up-reversed";

/** The outbox jobs whose work is to word and send something. */
export const botJobHandlers: JobHandlers = {
  chat_message: sendQueued,
  chat_paste: single(answerPaste),
  show_alerts: single(showAlertsJob),
  support_reply: sendSupportReply,
  post_notice: postNoticeJob,
  chat_order_changed: single(followOrder),
  chat_order_ended: tellOrderEnded,
  chat_problem: tellProblemAnswered,
  chat_top_up: tellTopUpDecided,
  chat_top_up_reversed: tellTopUpReversed,
};
