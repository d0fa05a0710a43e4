import { Hono } from "hono";
import { html } from "hono/html";
import { formatCedis } from "#values/money";
import { type Html, page } from "../page";
import type { StandIn, Surroundings } from "../stand-in";
import type { BookOrder, OrderBook } from "./order-book";
import { type Control, controlsOf, type Switches } from "./order-book-controls";

const SHOWN = 100;

export type SupplierStandIn<Book = OrderBook> = Book & StandIn;

/** Joins a supplier's API to its book, and adds the page on which a person sees and steers it. */
export function supplierStandIn<Book extends OrderBook>(
  name: string,
  { url }: Surroundings,
  book: Book,
  api: Hono,
  switches: Switches<Book> = {},
): SupplierStandIn<Book> {
  const { usual, more } = controlsOf(book, switches);
  const form = ({ path, fields }: Control): Html =>
    html`<form method="post" action="${url}${path}">${fields()}</form>`;
  const show = (problem?: string, isOpen = false): Html =>
    page(
      `${name} orders`,
      html`${problem && html`<p role="alert">${problem}</p>`}
        <section>
          <h2>Balance: ${formatCedis(book.balancePesewas)}</h2>
          ${usual.map(form)}
          <details ${isOpen ? "open" : ""}><summary>Oddities, limits and prices</summary>${more.map(form)}</details>
        </section>
        ${book.bought.length === 0 ? html`<p>Nothing has been bought since the sandbox started.</p>` : ""}
        ${book.bought.slice(-SHOWN).reverse().map(card)}`,
    );
  const card = (order: BookOrder): Html =>
    html`<article>
      <h2>${order.network} ${order.offer} to ${order.receiver}</h2>
      ${
        order.recordedAs === null
          ? html`<b>sent, but ${name} has no record of it</b> <small>${order.reference}</small>`
          : html`<b>${order.status}</b> <small>${order.recordedAs}, ${formatCedis(order.costPesewas)}</small>
            <form method="post" action="${url}/status">
              <input type="hidden" name="reference" value="${order.recordedAs}" />
              <button class="quiet" name="status" value="completed">Report completed</button>
              <button class="quiet" name="status" value="failed">Report failed</button>
            </form>`
      }
    </article>`;

  const pages = new Hono()
    .get("/orders", (c) => c.html(show(undefined, c.req.query("more") !== undefined)))
    .post("/status", async (c) => {
      const { reference, status } = await c.req.parseBody();
      const order = book.find(String(reference));
      if (!order) return c.notFound();
      await book.setStatus(order, status === "failed" ? "failed" : "completed");
      return c.redirect(`${url}/orders`, 303);
    });
  for (const control of [...usual, ...more]) {
    const isOpen = more.includes(control);
    pages.post(control.path, async (c) => {
      const body = await c.req.parseBody();
      const problem = control.apply((field) => String(body[field] ?? "").trim());
      return problem
        ? c.html(show(problem, isOpen), 400)
        : c.redirect(`${url}/orders${isOpen ? "?more" : ""}`, 303);
    });
  }
  return Object.assign(book, {
    api,
    pages,
    links: [{ path: "/orders", label: `${name} orders and balance` }],
  });
}
