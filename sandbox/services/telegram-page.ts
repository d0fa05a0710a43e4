import { Hono } from "hono";
import { html, raw } from "hono/html";
import { DEMO_ACCOUNTS, demoChatId } from "../demo/accounts";
import { type Html, page } from "../page";
import type { ChatMessage, Chats, Person } from "./telegram-chats";
import { CHAT_SCRIPT, CHAT_STYLE } from "./telegram-page-assets";
import type { Button } from "./telegram-rules";
import { TELEGRAM_APPS } from "./telegram-split";

const STRANGER: Person = { id: demoChatId("0"), first_name: "Stranger" };
const PEOPLE: Person[] = [
  ...DEMO_ACCOUNTS.map(({ label, phone }) => ({ id: demoChatId(phone), first_name: label })),
  STRANGER,
];

export const CHAT_LINKS = [
  { path: `/chat/${demoChatId("0240000002")}`, label: "Chat with the bot" },
  { path: "/channels", label: "Read the shop's channel" },
];

/** Stands in for the Telegram app. What is typed here reaches the shop's real webhook. */
export function chatPages(chats: Chats): Hono {
  const chat = new Hono<{ Variables: { person: Person } }>()
    .use(async (c, next) => {
      const person = PEOPLE.find(({ id }) => String(id) === c.req.param("id"));
      if (!person) return c.notFound();
      c.set("person", person);
      await next();
    })
    .get("/", (c) => c.html(page("Chat with the bot", screen(chats, c.var.person, c.req.query("start")))))
    .get("/messages", (c) => c.html(log(chats.messagesOf(c.var.person.id))))
    .post("/", async (c) => {
      const problem = await act(chats, c.var.person, await c.req.formData());
      return problem ? c.text(problem, 400) : c.redirect(c.req.path, 303);
    });
  return new Hono()
    .get("/open", (c) => c.redirect(`/telegram/chat/${STRANGER.id}${new URL(c.req.url).search}`))
    .get("/channels", (c) => c.html(page("Channels", channels(chats))))
    .route("/chat/:id", chat);
}

/** Gives what went wrong, if anything did. */
async function act(chats: Chats, person: Person, form: FormData): Promise<string | undefined> {
  const field = (name: string): string => String(form.get(name) ?? "");
  const [file, text] = [form.get("file"), field("text").replaceAll("\r\n", "\n").trim()];
  const app = TELEGRAM_APPS.find((name) => name === field("app"));
  let status = 200;
  if (form.has("data")) status = await chats.tap(person, field("data"), Number(field("message")));
  else if (file instanceof File && file.name)
    status = await chats.attach(person, file.name, new Uint8Array(await file.arrayBuffer()), text);
  else if (text) status = await chats.write(person, text, Number(field("replyTo")), app);
  return status === 200 ? undefined : `The shop did not take that (${status || "no reply"}).`;
}

function screen(chats: Chats, person: Person, start: string | undefined): Html {
  const query = start ? `?${new URLSearchParams({ start })}` : "";
  const tab = ({ id, first_name }: Person): Html =>
    html`<a href="/telegram/chat/${id}${query}" aria-current="${String(id === person.id)}">${first_name}</a>`;
  return html`<style>${raw(CHAT_STYLE)}</style>
    <nav aria-label="Chat as">${PEOPLE.map(tab)}</nav>
    <div id="scroller" tabindex="0"><div id="log" role="log" aria-label="Messages">${log(chats.messagesOf(person.id))}</div></div>
    <p id="problem" role="alert"></p>
    ${start ? html`<form method="post" id="start"><button name="text" value="/start ${start}">Start</button></form>` : composer()}
    <script type="module">${raw(CHAT_SCRIPT)}</script>`;
}

function composer(): Html {
  return html`<form method="post" enctype="multipart/form-data" id="composer">
    <button type="button" class="quiet" id="replying" hidden></button>
    <input type="hidden" name="replyTo" />
    <label id="attach">File<input type="file" name="file" aria-label="Attach a file" /></label>
    <textarea name="text" rows="1" aria-label="Message" placeholder="Message" autofocus></textarea>
    <button>Send</button>
    <label id="app">Split a long paste as on
      <select name="app">${TELEGRAM_APPS.map((name) => html`<option>${name}</option>`)}</select></label>
  </form>`;
}

function log(messages: ChatMessage[]): Html {
  if (messages.length > 0) return html`${messages.slice(-100).map(bubble)}`;
  return html`<p>No messages yet. Send <a href="#" data-say="/help">/help</a>, or an order such as
    <a href="#" data-say="0240000011 5gb">0240000011 5gb</a>.</p>`;
}

function bubble({ id, isFromBot, html: text, rows }: ChatMessage): Html {
  const tappable = text.replace(/(?<=^|\s)\/[a-z]+\b/g, '<a href="#" data-say="$&">$&</a>');
  const buttonRow = (row: Button[]): Html =>
    html`<form method="post"><input type="hidden" name="message" value="${id}" />${row.map(button)}</form>`;
  return html`<article class="${isFromBot ? "bot" : "own"}">
    <pre>${raw(tappable)}</pre>${rows.map(buttonRow)}
    ${isFromBot && html`<a href="#" data-reply="${id}">Reply</a>`}
  </article>`;
}

function button({ text, callback_data: data, url, copy_text: copy }: Button): Html {
  if (url) return html`<a href="${url}" target="_blank" rel="noreferrer">${text} ↗</a>`;
  if (copy) return html`<button type="button" class="quiet" data-copy="${copy.text}">${text}</button>`;
  return html`<button class="quiet" name="data" value="${data}">${text}</button>`;
}

function channels(chats: Chats): Html {
  const posts = chats
    .channels()
    .flatMap((name) =>
      chats
        .messagesOf(name)
        .map((post) => html`<article><h2>${name}</h2><pre>${raw(post.html)}</pre></article>`),
    );
  return posts.length > 0 ? html`${posts}` : html`<p>The bot has posted nothing yet.</p>`;
}
