import { Hono } from "hono";
import { html } from "hono/html";
import { formatCedis, parseCedis, plainCedis } from "#values/money";
import { type Html, page } from "../../page";
import type { Surroundings } from "../../stand-in";
import { checkbox } from "./fields";
import { isUnderWay, refundable } from "./refunds";
import type { PaystackControls } from "./stand-in";
import { type Transaction, wasCharged } from "./transactions";

const SHOWN = 50;

/** The hosted checkout, and a list on which a payment can be refunded or disputed. */
export function paymentPages({ url }: Surroundings, controls: PaystackControls): Hono {
  const all = (): Transaction[] => [...controls.transactions.values()];
  const withCode = (code: string): Transaction | undefined =>
    all().find(({ checkout }) => checkout?.accessCode === code);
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
      if (!transaction?.checkout) return c.html(gone, 404);
      const { reference } = transaction;
      const { callbackUrl } = transaction.checkout;
      const { choice } = await c.req.parseBody();
      if (isPayable(transaction) && choice === "pay") await controls.pay(reference);
      if (isPayable(transaction) && choice === "fail") controls.fail(reference);
      return c.redirect(`${callbackUrl}?${new URLSearchParams({ trxref: reference, reference })}`, 303);
    })
    .get("/payments", (c) => {
      const latest = all().slice(-SHOWN).reverse();
      const list = latest.map((transaction) => entry(url, controls, transaction));
      const payments = list.length > 0 ? list : html`<p>No payment has been started.</p>`;
      return c.html(page("Paystack payments", html`${payments}${refundSwitches(url, controls)}`));
    })
    .post("/payments/refunding", async (c) => {
      const { hasNoFunds, isListDown } = await c.req.parseBody();
      controls.refunding.hasFunds = !hasNoFunds;
      controls.refundList.status = isListDown ? 503 : 200;
      return c.redirect(`${url}/payments`, 303);
    })
    .post("/payments", async (c) => {
      const { choice, reference, amount } = await c.req.parseBody();
      const transaction = controls.transactions.get(String(reference));
      const pesewas = parseCedis(String(amount));
      const step = transaction && stepsFor(controls, transaction).find(({ name }) => name === choice);
      if (transaction && step?.takesAmount) {
        const most = refundable(controls.refunds, transaction);
        if (!pesewas.ok || pesewas.value > most) {
          const problem = pesewas.ok ? `At most ${formatCedis(most)} can go back.` : pesewas.message;
          return c.html(page("Paystack payments", html`<p>${problem}</p>`), 400);
        }
      }
      await step?.run(pesewas.ok ? pesewas.value : 0);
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

type Step = { name: string; label: string; takesAmount?: boolean; run(amount: number): Promise<number> };

/** What can happen next to a payment, at the dashboard or at the bank. */
function stepsFor(controls: PaystackControls, transaction: Transaction): Step[] {
  const { reference } = transaction;
  if (controls.refunds.some((refund) => refund.transaction === transaction && isUnderWay(refund))) {
    return [
      { name: "finish", label: "Finish the refund", run: () => controls.endRefund(reference, "processed") },
      {
        name: "hold",
        label: "Ask for the payer's details",
        run: () => controls.endRefund(reference, "needs-attention"),
      },
      { name: "fail", label: "Fail the refund", run: () => controls.endRefund(reference, "failed") },
    ];
  }
  if (controls.disputes.has(reference)) {
    return [
      {
        name: "accept",
        label: "Accept the dispute",
        run: () => controls.resolve(reference, "merchant-accepted"),
      },
      { name: "decline", label: "Decline the dispute", run: () => controls.resolve(reference, "declined") },
    ];
  }
  if (!wasCharged(transaction) || refundable(controls.refunds, transaction) === 0) return [];
  const steps: Step[] = [
    { name: "refund", label: "Refund", run: (amount) => controls.refund(reference, { amount }) },
    {
      name: "start",
      label: "Start a slow refund",
      run: (amount) => controls.startRefund(reference, { amount }),
    },
    { name: "dispute", label: "Dispute", run: (amount) => controls.dispute(reference, { amount }) },
  ];
  return steps.map((step) => ({ ...step, takesAmount: true }));
}

function refundSwitches(url: string, { refunding, refundList }: PaystackControls): Html {
  return html`<section>
    <h2>Refunds that the shop asks for</h2>
    <form method="post" action="${url}/payments/refunding">
      ${checkbox("hasNoFunds", "Refuse them, for lack of funds", !refunding.hasFunds)}
      ${checkbox("isListDown", "The list of them is down", refundList.status !== 200)}
      <button class="quiet">Set</button>
    </form>
    <p><a href="/#paystack">Make Paystack stall, drop replies or go down</a></p>
  </section>`;
}

function entry(url: string, controls: PaystackControls, transaction: Transaction): Html {
  const { reference, amount, email, status, checkout } = transaction;
  const steps = stepsFor(controls, transaction);
  const most = plainCedis(refundable(controls.refunds, transaction));
  const form = html`<form method="post">
    <input type="hidden" name="reference" value="${reference}" />
    ${steps[0]?.takesAmount ? html`<label>Amount <input name="amount" inputmode="decimal" value="${most}" /></label>` : ""}
    ${steps.map(({ name, label }) => html`<button name="choice" value="${name}" class="quiet">${label}</button>`)}
  </form>`;
  const refunds = controls.refunds
    .filter((refund) => refund.transaction === transaction)
    .map((refund) => html`<p>Refund of ${formatCedis(refund.amount)}: ${refund.status}</p>`);
  return html`<article aria-label="${reference}">
    <h2>${formatCedis(amount)}: ${status}</h2>
    <p><a href="${url}${checkout ? `/checkout/${checkout.accessCode}` : "/phone"}">${reference}</a> <small>${email}</small></p>
    ${refunds} ${steps.length > 0 ? form : ""}
  </article>`;
}
