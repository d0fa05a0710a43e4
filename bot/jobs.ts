import type { JobHandlers } from "#domain/outbox/run-jobs";
import { followOrder, tellOrderEnded } from "./buy/follow";
import { sendQueued } from "./send";
import { tellTopUpDecided } from "./top-up";

/** The outbox jobs whose work is to word and send something. */
export const botJobHandlers: JobHandlers = {
  chat_message: sendQueued,
  chat_order_changed: followOrder,
  chat_order_ended: tellOrderEnded,
  chat_top_up: tellTopUpDecided,
};
