import { createHmac } from "node:crypto";
import { Hono } from "hono";
import { html } from "hono/html";
import type { MomoAccount, ReversalStage } from "#domain/money/top-ups";
import { dayOf, formatTime } from "#values/dates";
import { parseCedis, parseSignedCedis, plainCedis } from "#values/money";
import { type Html, page } from "../page";
import { sandboxValues } from "../settings";
import type { StandIn, Surroundings } from "../stand-in";

export interface Text {
  from: string;
  text: string;
  /** When the network sent it, if that was not just now. */
  sentAt?: number;
}

type PaymentText = Text & { transactionId: string };
type Forwarded = Text & { status: number };

export interface Movement {
  account?: MomoAccount;
  /** In cedis. */
  amount: number;
  fee?: number;
  reference?: string;
  transactionId?: string;
  /** One of MTN's other wordings for money in. */
  wording?: Wording;
}

type Figures = Record<"sum" | "balance" | "reference" | "transactionId" | "at", string>;

/** MTN's texts for money in, besides the usual one. Most put the payer's words before the balance. */
const wordings = {
  "From a bank": ({ sum, balance, reference, transactionId, at }: Figures) =>
    `You have received GHS ${sum} from Demo Bank ova on your mobile money account at ${at}. Message from sender: ${reference}. Your new balance:GHS ${balance}. Financial Transaction Id: ${transactionId}.`,
  "From abroad": ({ sum, balance, reference, transactionId, at }: Figures) =>
    `Cash transfer recieved: You have received ${sum} GHS in a cash transfer from DEMO PAYER through agent Demo Pay on your mobile money account at ${at}. Message from sender: ${reference}. Your new balance: ${balance} GHS. Fee was 0.00 GHS. Financial Transaction Id: ${transactionId}.`,
  Interest: ({ sum, balance, transactionId }: Figures) =>
    `An amount of GHS ${sum} has been credited to your mobile money account. Message:Interest for the quarter. Your new balance: GHS ${balance}. Financial Transaction Id: ${transactionId}.`,
  Refund: ({ sum, balance, transactionId, at }: Figures) =>
    `Hello, MTN BUNDLE has successfully refunded GHS ${sum} to your mobile money account at ${at}. Message from refunder: . Your new balance:${balance} GHS. Financial Transaction Id: ${transactionId}.`,
  "Never seen before": ({ sum, balance, reference, transactionId }: Figures) =>
    `Good news! GHS ${sum} just landed in your wallet. Reference: ${reference}. Your balance is now GHS ${balance}. Transaction ID: ${transactionId}.`,
};
type Wording = keyof typeof wordings;

export interface Phone extends StandIn {
  /** What each account really holds, in pesewas. */
  balances: Record<MomoAccount, number>;
  /** Moves the money and gives the text that says so, without forwarding it. */
  compose(movement: Movement, way?: "in" | "out"): PaymentText;
  /** Gives the shop's status. */
  forward(text: Text): Promise<number>;
  receive(movement: Movement): Promise<PaymentText>;
  pay(movement: Movement): Promise<PaymentText>;
  /** MTN takes a payment back. Neither text states a balance, and the money leaves with the second. */
  reverse(stage: ReversalStage, payment: { amount: number; transactionId: string }): Promise<Text>;
}

/** What each account holds in a new demo. */
export const OPENING_BALANCE_PESEWAS = 100_000;

/** The owner's phone: it gets a text for each payment, and forwards it to the shop. */
export function momoStandIn({ now, callShop }: Surroundings): Phone {
  const balances = { MTN: OPENING_BALANCE_PESEWAS, Telecel: OPENING_BALANCE_PESEWAS };
  const forwarded: Forwarded[] = [];
  let secret = sandboxValues("momo").key;
  // From the clock, so that a restarted sandbox does not repeat an id.
  let lastSerial = Math.floor(now() / 100) % 1e10;

  const stamp = (): string => `${dayOf(now())} ${formatTime(now())}:00`;
  const compose: Phone["compose"] = (
    { account = "MTN", amount, fee = 0, reference = "1", ...given },
    way = "in",
  ) => {
    const [pesewas, feePesewas] = [Math.round(amount * 100), Math.round(fee * 100)];
    balances[account] += way === "in" ? pesewas : -pesewas - feePesewas;
    const [sum, charge] = [plainCedis(pesewas), plainCedis(feePesewas)];
    const balance = plainCedis(balances[account]);
    const transactionId =
      given.transactionId ?? `${account === "MTN" ? 8 : "000001"}${`${++lastSerial}`.padStart(10, "0")}`;
    if (account === "MTN" && way === "in" && given.wording) {
      const text = wordings[given.wording]({ sum, balance, reference, transactionId, at: stamp() });
      return { from: "MobileMoney", text, transactionId };
    }
    if (account === "MTN") {
      const what =
        way === "in" ? `received for GHS ${sum} from DEMO PAYER` : `made for GHS ${sum} to DEMO PAYEE`;
      const text = `Payment ${what} Current Balance: GHS ${balance} . Available Balance: GHS ${balance}. Reference: ${reference}. Transaction ID: ${transactionId}. Fee charged: GHS${charge}.`;
      return { from: "MobileMoney", text, transactionId };
    }
    const what =
      way === "in" ? `You have received GHS${sum} from DEMO PAYER` : `GHS${sum} sent to DEMO PAYEE`;
    const charged = way === "out" ? ` You were charged GHS${charge}.` : "";
    const text = `${transactionId} Confirmed. ${what} on ${dayOf(now())} at ${formatTime(now())}:00. Your Telecel Cash balance is GHS${balance}.${charged} Ref: ${reference}`;
    return { from: "T-CASH", text, transactionId };
  };

  async function forward({ from, text, sentAt = now() }: Text): Promise<number> {
    const body = JSON.stringify({ from, text, sentStamp: sentAt, receivedStamp: now(), sim: "sim1" });
    const signature = createHmac("sha256", secret).update(body).digest("hex");
    const status = await callShop("/api/webhooks/momo-sms", { headers: { "X-Signature": signature }, body });
    forwarded.unshift({ from, text, status });
    forwarded.splice(20);
    return status;
  }

  const move = (way: "in" | "out") => async (movement: Movement) => {
    const text = compose(movement, way);
    await forward(text);
    return text;
  };

  const reverse: Phone["reverse"] = async (stage, { amount, transactionId }) => {
    const pesewas = Math.round(amount * 100);
    if (stage === "reversed") balances.MTN -= pesewas;
    const what =
      stage === "reversed"
        ? `reversed on ${stamp()}, with transaction ID:${transactionId}.`
        : "withheld and is pending reversal within 15 days. Thank you.";
    const text = `Y'ello Valued customer, the transfer of GHS ${plainCedis(pesewas)} from 233240000011 has been ${what}`;
    await forward({ from: "MobileMoney", text });
    return { from: "MobileMoney", text };
  };

  const pages = new Hono()
    .get("/phone", (c) => c.html(phonePage(balances, forwarded)))
    .put("/balances", async (c) => {
      Object.assign(balances, await c.req.json<Partial<Phone["balances"]>>());
      return c.body(null, 204);
    })
    .put("/secret", async (c) => {
      ({ secret } = await c.req.json<{ secret: string }>());
      return c.body(null, 204);
    })
    .post("/secret", async (c) => {
      secret = (await c.req.parseBody<{ secret?: string }>()).secret?.trim() || secret;
      return c.html(phonePage(balances, forwarded, "The phone now signs with that secret."));
    })
    .post("/phone", async (c) => {
      const form = await c.req.parseBody<Record<string, string>>();
      const { way, reference, wording = "", transactionId = "", from = "", text } = form;
      const account = form.account === "Telecel" ? "Telecel" : "MTN";
      const [pesewas, before] = [parseCedis(form.amount ?? ""), parseSignedCedis(form.balance ?? "")];
      if (text) await forward({ from, text });
      else if (!pesewas.ok) return c.html(phonePage(balances, forwarded, pesewas.message), 400);
      else if (way === "withheld" || way === "reversed")
        await reverse(way, { amount: pesewas.value / 100, transactionId });
      else {
        if (before.ok) balances[account] = before.value;
        await move(way === "out" ? way : "in")({
          account,
          amount: pesewas.value / 100,
          reference: reference || "1",
          ...(Object.hasOwn(wordings, wording) && { wording: wording as Wording }),
        });
      }
      return c.redirect("phone", 303);
    });

  const links = [{ path: "/phone", label: "Pay the shop by mobile money" }];
  return { pages, links, balances, compose, forward, reverse, receive: move("in"), pay: move("out") };
}

function phonePage(balances: Phone["balances"], forwarded: Forwarded[], notice?: string): Html {
  return page(
    "The owner's phone",
    html`<p>MTN holds GHS ${plainCedis(balances.MTN)} and Telecel GHS ${plainCedis(balances.Telecel)}. The shop trusts a
        payment only if this follows from the balance on its MoMo texts page.</p>
      ${notice && html`<p role="alert"><b>${notice}</b></p>`}
      ${forwarded[0]?.status === 401 && html`<p role="alert"><b>The shop refused the last text's signature. Give the phone <a href="#secret">its secret</a>.</b></p>`}
      <section><h2>A payment</h2>
        <form method="post" action="phone">
          <label>Account <select name="account"><option>MTN</option><option>Telecel</option></select></label>
          <label>Amount <input name="amount" inputmode="decimal" value="50" required /></label>
          <label>Reference (a top-up code) <input name="reference" /></label>
          <label>MTN's wording <select name="wording"><option>The usual</option>${Object.keys(wordings).map((name) => html`<option>${name}</option>`)}</select></label>
          <label>Balance before, to change it <input name="balance" inputmode="decimal" /></label>
          <button name="way" value="in">Pay the shop</button>
          <button name="way" value="out" class="quiet">The owner pays out</button>
        </form>
      </section>
      <section><h2>MTN takes a payment back</h2>
        <form method="post" action="phone">
          <label>Sum to take back <input name="amount" inputmode="decimal" value="50" required /></label>
          <label>Its transaction ID <input name="transactionId" /></label>
          <button name="way" value="withheld" class="quiet">Withhold it</button>
          <button name="way" value="reversed">Reverse it</button>
        </form>
      </section>
      <section><h2>Any text, such as a forgery</h2>
        <form method="post" action="phone">
          <label>From <input name="from" value="MobileMoney" /></label>
          <label>Text <textarea name="text" required></textarea></label>
          <button>Forward</button>
        </form>
      </section>
      <section id="secret"><h2>The forwarding app</h2>
        <p>It starts with the secret that the shop shows under Connections. If you replace that, paste the new one here.</p>
        <form method="post" action="secret">
          <label>Secret <input name="secret" autocomplete="off" required /></label>
          <button>Save the secret</button>
        </form>
      </section>
      ${forwarded.map(
        ({ from, text, status }) =>
          html`<article><h2>${from}</h2><pre>${text}</pre><small>The shop answered ${status || "nothing"}.</small></article>`,
      )}`,
  );
}
