import { Hono } from "hono";
import { html } from "hono/html";
import { type Html, page } from "./page";
import type { StandIn } from "./stand-in";

export interface Received {
  channel: "SMS" | "E-mail";
  from: string;
  /** An SMS has the ten national digits. */
  to: string;
  subject?: string;
  text: string;
  at: number;
}

/** A sandbox may run for days, and a page longer than this is no use. */
const KEPT = 500;

export type MessageStandIn = StandIn & { sent(): Received[] };

/** Every SMS and e-mail that the stand-ins accepted, oldest first. */
export class Inbox {
  readonly #messages: Received[] = [];

  add(message: Received): void {
    if (this.#messages.push(message) > KEPT) this.#messages.shift();
  }

  /** Joins a channel's API to the inbox's page. */
  standIn(channel: Received["channel"], api: Hono): MessageStandIn {
    return {
      api,
      pages: new Hono().get("/inbox", (c) => c.html(inboxPage(this.#messages, c.req.query("to")))),
      links: [{ path: "/inbox", label: "Open the inbox" }],
      sent: () => this.#messages.filter((message) => message.channel === channel),
    };
  }
}

function inboxPage(messages: Received[], typed = ""): Html {
  const to = typed.trim().toLowerCase();
  const shown = messages.filter((message) => message.to.includes(to)).reverse();
  const body = html`<form>
      <label>Sent to <input name="to" value="${to}" placeholder="Any number or address" /></label>
      <button>Refresh</button>
    </form>
    ${shown.length > 0 ? shown.map(article) : html`<p>No messages. Buy a bundle, or ask for a password reset.</p>`}`;
  return page("Inbox", body);
}

function article({ channel, from, to, subject, text, at }: Received): Html {
  const parts = text
    .split(/(https?:\/\/\S+)/)
    .map((part, place) => (place % 2 === 1 ? html`<a href="${part}">${part}</a>` : part));
  return html`<article>
    <h2>${channel} to ${to}</h2>
    <small>From ${from} at ${new Date(at).toISOString().slice(11, 19)}</small>
    ${subject && html`<p><b>${subject}</b></p>`}
    <pre>${parts}</pre>
  </article>`;
}
