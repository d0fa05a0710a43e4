import { handle } from "#domain/kernel";
import { postNoticeJob } from "#domain/messaging/telegram";
import { html } from "../html";
import { outgoing, send } from "../send";

/** A channel that refuses the bot ends as a failed job, which shows under Needs attention. */
export const sendNotice = handle(postNoticeJob, (shop, { channel, notice }) =>
  send(shop, outgoing(channel, html`${notice}`)),
);
