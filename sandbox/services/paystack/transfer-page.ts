import { Hono } from "hono";
import { html } from "hono/html";
import { formatCedis, parseCedis, plainCedis } from "#values/money";
import { parsePhone } from "#values/phone";
import { ok } from "#values/result";
import { type Html, page } from "../../page";
import type { Surroundings } from "../../stand-in";
import { checkbox, choices, reloadOnReturn } from "./fields";
import { endingsOf, type Transfer, type TransferControls } from "./transfers";

const SHOWN = 50;
const LABELS = { success: "Pay the transfer", failed: "Fail the transfer", reversed: "Reverse the transfer" };

/** The business's transfers, with a button for each way that one can end. */
export function transferPage({ url }: Surroundings, controls: TransferControls): Hono {
  const { transfers, business, accountNames } = controls;
  const address = `${url}/transfers`;

  function show(problem?: string): Html {
    controls.expireTransfers();
    const latest = [...transfers.values()].slice(-SHOWN).reverse();
    return page(
      "Paystack transfers",
      html`${problem && html`<p role="alert">${problem}</p>`}
        ${latest.length > 0 ? latest.map((transfer) => card(address, transfer)) : html`<p>No transfer has been made.</p>`}
        ${settings(address, controls)} ${reloadOnReturn}`,
    );
  }

  return new Hono()
    .get("/", (c) => c.html(show()))
    .post("/", async (c) => {
      const { reference, choice, quietly } = await c.req.parseBody();
      const transfer = transfers.get(String(reference));
      const ending = transfer && endingsOf(transfer).find((name) => name === choice);
      if (!ending) return c.html(show("That transfer has already ended."), 409);
      await controls.endTransfer(transfer.reference, ending, { quietly: Boolean(quietly) });
      return c.redirect(address, 303);
    })
    .post("/business", async (c) => {
      const body = await c.req.parseBody();
      const typed = String(body.balance ?? "");
      const balance = Number(typed) === 0 ? ok(0) : parseCedis(typed);
      if (!balance.ok) return c.html(show(balance.message), 400);
      business.balance = balance.value;
      for (const name of ["isStarter", "asksForCode", "paysAtOnce"] as const) business[name] = name in body;
      return c.redirect(address, 303);
    })
    .post("/name", async (c) => {
      const body = await c.req.parseBody();
      const phone = parsePhone(String(body.phone ?? ""));
      if (!phone.ok) return c.html(show(phone.message), 400);
      accountNames.set(phone.value, String(body.name ?? "").trim() || null);
      return c.redirect(address, 303);
    });
}

function card(address: string, transfer: Transfer): Html {
  const { amount, recipient, status, reference, code } = transfer;
  const steps = endingsOf(transfer).map((name) => ({ name, label: LABELS[name] }));
  return html`<article aria-label="${recipient.phone} ${reference}">
    <h2>${formatCedis(amount)} to ${recipient.phone}: ${status}</h2>
    <p>${recipient.name} <small>${reference}</small></p>
    ${code && html`<p>The business's one-time code is <code>${code}</code>. Enter it in the shop.</p>`}
    ${choices(address, reference, steps, "success", checkbox("quietly", "Lose the webhook", false))}
  </article>`;
}

function settings(address: string, { business, accountNames }: TransferControls): Html {
  return html`<section>
    <h2>The business's account</h2>
    <form method="post" action="${address}/business">
      <label>Balance <input name="balance" inputmode="decimal" value="${plainCedis(business.balance)}" /></label>
      ${checkbox("isStarter", "It is a Starter business, which cannot transfer", business.isStarter)}
      ${checkbox("asksForCode", "Each transfer needs a one-time code", business.asksForCode)}
      ${checkbox("paysAtOnce", "A transfer succeeds at once, as in test mode", business.paysAtOnce)}
      <button class="quiet">Set the account</button>
    </form>
    <form method="post" action="${address}/name">
      <label>Number <input name="phone" type="tel" required /></label>
      <label>Its owner's name, or blank for not found <input name="name" /></label>
      <button class="quiet">Set the name</button>
    </form>
    ${[...accountNames].map(([phone, name]) => html`<p>${phone}: ${name ?? "not found"}</p>`)}
    <p><a href="/#paystack">Make Paystack stall, drop replies or go down</a></p>
  </section>`;
}
