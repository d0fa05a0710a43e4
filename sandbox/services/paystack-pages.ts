import { Hono } from "hono";
import { html } from "hono/html";
import { formatCedis } from "#values/money";
import { type Html, page } from "../page";
import type { Surroundings } from "../stand-in";
import type { PaystackControls, Transaction } from "./paystack";

const SHOWN = 50;

/** The hosted checkout, and a list on which a payment can be refunded or disputed. */
export function paystackPages({ url }: Surroundings, controls: PaystackControls): Hono {
  const all = (): Transaction[] => [...controls.transactions.values()];
  const withCode = (code: string): Transaction | undefined =>
    all().find(({ accessCode }) => accessCode === code);
  const gone = page(
    "Paystack checkout",
    html`<p>There is no such checkout. The sandbox forgets them when it stops.</p>`,
  );
  return new Hono()
    .get("/checkout/:code", (c) => {
      const transaction = withCode(c.req.param("code"));
      return transaction ? c.html(checkoutPage(transaction)) : c.html(gone, 404);
    })
    .post("/checkout/:code", async (c) => {
      const transaction = withCode(c.req.param("code"));
      if (!transaction) return c.html(gone, 404);
      const { reference, callbackUrl } = transaction;
      const { choice } = await c.req.parseBody();
      if (isPayable(transaction) && choice === "pay") await controls.pay(reference);
      if (isPayable(transaction) && choice === "fail") controls.fail(reference);
      return c.redirect(`${callbackUrl}?${new URLSearchParams({ trxref: reference, reference })}`, 303);
    })
    .get("/payments", (c) => {
      const latest = all().slice(-SHOWN).reverse();
      const list = latest.map((transaction) => entry(url, transaction));
      return c.html(
        page("Paystack payments", html`${list.length > 0 ? list : "No checkout has been started."}`),
      );
    })
    .post("/payments", async (c) => {
      const { choice, reference } = await c.req.parseBody();
      const transaction = controls.transactions.get(String(reference));
      if (transaction?.status === "success") {
        await controls[choice === "refund" ? "refund" : "dispute"](transaction.reference);
      }
      return c.redirect(`${url}/payments`, 303);
    });
}

function isPayable({ status }: Transaction): boolean {
  return status === "abandoned" || status === "failed";
}

function checkoutPage(transaction: Transaction): Html {
  const cedis = formatCedis(transaction.requestedAmount);
  const choices = isPayable(transaction)
    ? html`<button name="choice" value="pay">Pay ${cedis}</button>
        <button name="choice" value="fail" class="quiet">Fail the payment</button>
        <button name="choice" value="leave" class="quiet">Leave without paying</button>`
    : html`<button>Already paid: return to the shop</button>`;
  return page(
    "Paystack checkout",
    html`<section>
      <h2>${cedis}</h2>
      <p>${transaction.email}<br /><small>Reference ${transaction.reference}. No card is needed.</small></p>
      <form method="post">${choices}</form>
    </section>`,
  );
}

function entry(url: string, transaction: Transaction): Html {
  const { reference, amount, email, status, accessCode } = transaction;
  const afterPayment = html`<form method="post">
    <input type="hidden" name="reference" value="${reference}" />
    <button name="choice" value="refund" class="quiet">Refund</button>
    <button name="choice" value="dispute" class="quiet">Dispute</button>
  </form>`;
  return html`<article>
    <h2>${formatCedis(amount)}: ${status}</h2>
    <p><a href="${url}/checkout/${accessCode}">${reference}</a> <small>${email}</small></p>
    ${status === "success" ? afterPayment : ""}
  </article>`;
}
