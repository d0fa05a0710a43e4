import type { JobHandlers } from "#domain/outbox/run-jobs";
import { sendQueued } from "./send";

/** The outbox jobs whose work is to word and send something. */
export const botJobHandlers: JobHandlers = {
  chat_message: sendQueued,
};
