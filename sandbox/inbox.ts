import { Hono } from "hono";
import { html } from "hono/html";
import { type Html, page } from "./page";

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

/** Every SMS and e-mail that the stand-ins accepted, oldest first. */
export class Inbox {
  readonly messages: Received[] = [];

  add(message: Received): void {
    if (this.messages.push(message) > KEPT) this.messages.shift();
  }

  on(channel: Received["channel"]): Received[] {
    return this.messages.filter((message) => message.channel === channel);
  }
}

export const INBOX_LINKS = [{ path: "/inbox", label: "Open the inbox" }];

export function inboxPages(inbox: Inbox): Hono {
  return new Hono().get("/inbox", (c) => {
    const to = c.req.query("to")?.trim().toLowerCase() ?? "";
    const shown = inbox.messages.filter((message) => message.to.includes(to)).reverse();
    const body = html`<form>
        <label>Sent to <input name="to" value="${to}" placeholder="Any number or address" /></label>
        <button>Refresh</button>
      </form>
      ${shown.length > 0 ? shown.map(article) : html`<p>No messages. Buy a bundle, or ask for a password reset.</p>`}`;
    return c.html(page("Inbox", body));
  });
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
