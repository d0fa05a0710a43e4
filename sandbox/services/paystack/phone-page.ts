import { Hono } from "hono";
import { html } from "hono/html";
import { formatCedis } from "#values/money";
import { dataNetworks } from "#values/networks";
import { parsePhone } from "#values/phone";
import { type Html, page } from "../../page";
import type { Surroundings } from "../../stand-in";
import { checkbox, choices, reloadOnReturn, select } from "./fields";
import { isWaiting, type Prompt, type PromptControls } from "./prompts";
import type { PaystackControls } from "./stand-in";
import { wasCharged } from "./transactions";

const SHOWN = 50;

const ANSWERS: Record<PromptControls["charging"]["answer"], string> = {
  pay_offline: "Prompts the phone",
  pending: "Prompts the phone, but says only “pending”",
  send_pin: "Prompts the phone, but asks for a card's PIN",
  success: "Is paid at once",
  failed: "Fails at once",
};

/** Every payer's phone at once: the prompts to approve or decline, and the codes that were sent. */
export function phonePage({ url }: Surroundings, controls: PaystackControls): Hono {
  const { prompts, charging, ported, firstTimers } = controls;

  function show(problem?: string): Html {
    controls.expirePrompts();
    const latest = prompts.slice(-SHOWN).reverse();
    return page(
      "The payer's phone",
      html`${problem && html`<p role="alert">${problem}</p>`}
        <p>A mobile-money prompt for any number arrives here. <a href="${url}/phone">Look for new ones</a></p>
        ${latest.length > 0 ? latest.map((prompt) => card(url, controls, prompt)) : html`<p>No prompt has been sent.</p>`}
        ${oddities(url, controls)} ${reloadOnReturn}`,
    );
  }

  return new Hono()
    .get("/", (c) => c.html(show()))
    .post("/", async (c) => {
      const { reference, choice } = await c.req.parseBody();
      controls.expirePrompts();
      const prompt = prompts.find((one) => one.reference === reference);
      const step = prompt && stepsFor(controls, prompt).find(({ name }) => name === choice);
      if (!step) return c.html(show("That prompt is no longer on the phone."), 409);
      await step.run();
      return c.redirect(`${url}/phone`, 303);
    })
    .post("/number", async (c) => {
      const body = await c.req.parseBody();
      const phone = parsePhone(String(body.phone ?? ""));
      if (!phone.ok) return c.html(show(phone.message), 400);
      const network = dataNetworks.find((name) => name === body.network);
      if (network) ported.set(phone.value, network);
      else ported.delete(phone.value);
      if (body.isFirstTime) firstTimers.add(phone.value);
      else firstTimers.delete(phone.value);
      return c.redirect(`${url}/phone`, 303);
    })
    .post("/charging", async (c) => {
      const { answer, failsWith400 } = await c.req.parseBody();
      if (Object.hasOwn(ANSWERS, String(answer))) Object.assign(charging, { answer });
      charging.failureStatus = failsWith400 ? 400 : 200;
      return c.redirect(`${url}/phone`, 303);
    });
}

type Step = { name: string; label: string; run(): unknown };

function stepsFor(controls: PaystackControls, prompt: Prompt): Step[] {
  const { reference, transaction } = prompt;
  if (transaction.status === "failed") {
    return [{ name: "late", label: "Pay it late, after all", run: () => controls.pay(reference) }];
  }
  if (!isWaiting(prompt) || prompt.code) return [];
  const amount = Math.ceil(transaction.amount / 2);
  return [
    { name: "approve", label: "Approve", run: () => controls.approve(reference) },
    { name: "decline", label: "Decline", run: () => controls.decline(reference) },
    {
      name: "quiet",
      label: "Pay, and lose the webhook",
      run: () => controls.approve(reference, { quietly: true }),
    },
    { name: "short", label: "Pay only half", run: () => controls.approve(reference, { amount }) },
  ];
}

function card(url: string, controls: PaystackControls, prompt: Prompt): Html {
  const { phone, network, reference } = prompt;
  return html`<article aria-label="${phone} ${reference}">
    <h2>${phone} on ${network}</h2>
    <p>${screenText(prompt)}<br /><small>Reference ${reference}</small></p>
    ${choices(`${url}/phone`, reference, stepsFor(controls, prompt), "approve")}
  </article>`;
}

function screenText(prompt: Prompt): Html {
  const { transaction, network, code } = prompt;
  const cedis = formatCedis(transaction.amount);
  if (wasCharged(transaction)) return html`Paid ${cedis}.`;
  if (!isWaiting(prompt)) return html`${cedis} was not paid: ${transaction.failure}.`;
  if (!code) return html`Authorise a payment of <b>${cedis}</b>?`;
  const kind = network === "Telecel" ? "voucher" : "one-time code";
  return html`Your ${kind} for ${cedis} is <code>${code}</code>. Enter it in the shop.`;
}

function oddities(url: string, { charging, ported, firstTimers }: PaystackControls): Html {
  const networks = Object.fromEntries(dataNetworks.map((name) => [name, name]));
  return html`<section>
    <h2>Oddities</h2>
    <form method="post" action="${url}/phone/charging">
      ${select("answer", "A new charge", ANSWERS, charging.answer)}
      ${checkbox("failsWith400", "A failure comes as HTTP 400", charging.failureStatus === 400)}
      <button class="quiet">Set charges</button>
    </form>
    <form method="post" action="${url}/phone/number">
      <label>Number <input name="phone" type="tel" required /></label>
      ${select("network", "Is on", { "": "The network of its prefix", ...networks }, "")}
      ${checkbox("isFirstTime", "Pays for the first time, so it needs a code", false)}
      <button class="quiet">Set the number</button>
    </form>
    ${[...ported].map(([phone, network]) => html`<p>${phone} has moved to ${network}.</p>`)}
    ${[...firstTimers].map((phone) => html`<p>${phone} needs a code first.</p>`)}
    <p><a href="/#paystack">Make Paystack stall, drop replies or go down</a></p>
  </section>`;
}
