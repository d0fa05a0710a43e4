import type { JobHandler } from "#domain/kernel/outbox/job";
import { html } from "../html";
import { outgoing, send } from "../send";

/** A channel that refuses the bot ends as a failed job, which shows under Needs attention. */
export const postNoticeJob: JobHandler = (shop, job) =>
  send(shop, outgoing(job.subject, html`${shop.vault.open(job.sealed ?? "")}`));
