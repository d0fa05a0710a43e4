import { type Context, Hono } from "hono";
import { html } from "hono/html";
import { formatCedis, parseCedis, plainCedis } from "#values/money";
import { type Html, page } from "../page";
import type { StandIn, Surroundings } from "../stand-in";
import type { BookOrder, OrderBook } from "./order-book";

const SHOWN = 100;

export type SupplierStandIn<Book = OrderBook> = Book & StandIn;

/** Joins a supplier's API to its book, and adds the page on which a person sees and steers it. */
export function supplierStandIn<Book extends OrderBook>(
  name: string,
  around: Surroundings,
  book: Book,
  api: Hono,
  _switches: Partial<Record<keyof Book, string>> = {},
): SupplierStandIn<Book> {
  const { url } = around;
  const show = (problem?: string): Html =>
    page(
      `${name} orders`,
      html`<section>
          <h2>Balance: ${formatCedis(book.balancePesewas)}</h2>
          ${problem && html`<p role="alert">${problem}</p>`}
          <form method="post" action="${url}/balance">
            <label>New balance in cedis
              <input name="balance" inputmode="decimal" value="${plainCedis(book.balancePesewas)}" />
            </label>
            <button>Set balance</button>
          </form>
          <form method="post" action="${url}/hold">
            <button class="quiet" name="hold" value="${book.holdsDeliveries ? "no" : "yes"}">
              ${book.holdsDeliveries ? "Deliver again" : "Hold deliveries"}
            </button>
          </form>
        </section>
        ${book.bought.length === 0 ? html`<p>Nothing has been bought since the sandbox started.</p>` : ""}
        ${book.bought.slice(-SHOWN).reverse().map(card)}`,
    );
  const card = (order: BookOrder): Html =>
    html`<article>
      <h2>${order.network} ${order.offer} to ${order.receiver}</h2>
      <b>${order.status}</b> <small>${order.reference}</small>
      <form method="post" action="${url}/status">
        <input type="hidden" name="reference" value="${order.reference}" />
        <button class="quiet" name="status" value="completed">Report completed</button>
        <button class="quiet" name="status" value="failed">Report failed</button>
      </form>
    </article>`;
  const back = (c: Context): Response => c.redirect(`${url}/orders`, 303);

  const pages = new Hono()
    .get("/orders", (c) => c.html(show()))
    .post("/balance", async (c) => {
      const typed = String((await c.req.parseBody()).balance ?? "").trim();
      const amount = /^0+(\.0*)?$/.test(typed) ? undefined : parseCedis(typed);
      if (amount && !amount.ok) return c.html(show(amount.message), 400);
      book.balancePesewas = amount?.value ?? 0;
      return back(c);
    })
    .post("/hold", async (c) => {
      book.holdsDeliveries = (await c.req.parseBody()).hold === "yes";
      return back(c);
    })
    .post("/status", async (c) => {
      const { reference, status } = await c.req.parseBody();
      const order = book.find(String(reference));
      if (!order) return c.notFound();
      await book.setStatus(order, status === "failed" ? "failed" : "completed");
      return back(c);
    });
  return Object.assign(book, {
    api,
    pages,
    links: [{ path: "/orders", label: `${name} orders and balance` }],
  });
}
