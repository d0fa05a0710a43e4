import { createHmac } from "node:crypto";
import { Hono } from "hono";
import { html } from "hono/html";
import type { MomoAccount } from "#domain/momo/port";
import { dayOf, formatTime } from "#values/dates";
import { parseCedis, parseSignedCedis, plainCedis } from "#values/money";
import { type Html, page } from "../page";
import { SANDBOX_SERVICES } from "../settings";
import type { StandIn, Surroundings } from "../stand-in";

export interface Text {
  from: string;
  text: string;
  /** When the network sent it, if that was not just now. */
  sentAt?: number;
}

export interface Movement {
  account?: MomoAccount;
  /** In cedis. */
  amount: number;
  fee?: number;
  reference?: string;
  transactionId?: string;
}

export interface Phone extends StandIn {
  /** What each account really holds, in pesewas. */
  balances: Record<MomoAccount, number>;
  /** Moves the money and gives the text that says so, without forwarding it. */
  compose(movement: Movement, way?: "in" | "out"): Text & { transactionId: string };
  /** Gives the shop's status. */
  forward(text: Text): Promise<number>;
  receive(movement: Movement): Promise<Text & { transactionId: string }>;
  pay(movement: Movement): Promise<Text & { transactionId: string }>;
}

/** What each account holds in a new demo. */
export const OPENING_BALANCE_PESEWAS = 100_000;

/** The owner's phone: it gets a text for each payment, and forwards it to the shop. */
export function momoStandIn({ now, callShop }: Surroundings): Phone {
  const balances = { MTN: OPENING_BALANCE_PESEWAS, Telecel: OPENING_BALANCE_PESEWAS };
  const forwarded: (Text & { status: number })[] = [];
  // From the clock, so that a restarted sandbox does not repeat an id.
  let lastSerial = Math.floor(now() / 100) % 1e10;

  const compose: Phone["compose"] = (
    { account = "MTN", amount, fee = 0, reference = "1", ...given },
    way = "in",
  ) => {
    const [pesewas, feePesewas] = [Math.round(amount * 100), Math.round(fee * 100)];
    balances[account] += way === "in" ? pesewas : -pesewas - feePesewas;
    const [sum, charge, balance] = [pesewas, feePesewas, balances[account]].map(plainCedis);
    const transactionId =
      given.transactionId ?? `${account === "MTN" ? 8 : "000001"}${`${++lastSerial}`.padStart(10, "0")}`;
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
    const signature = createHmac("sha256", SANDBOX_SERVICES.momo.settings.MOMO_SMS_SECRET)
      .update(body)
      .digest("hex");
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

  const pages = new Hono()
    .get("/phone", (c) => c.html(phonePage(balances, forwarded)))
    .put("/balances", async (c) => {
      Object.assign(balances, await c.req.json<Partial<Phone["balances"]>>());
      return c.body(null, 204);
    })
    .post("/phone", async (c) => {
      const {
        way,
        account: name,
        amount = "",
        balance = "",
        reference,
        from,
        text,
      } = await c.req.parseBody<Record<string, string>>();
      const account = name === "Telecel" ? name : "MTN";
      const [pesewas, before] = [parseCedis(amount), parseSignedCedis(balance)];
      if (text) await forward({ from: from ?? "", text });
      else if (!pesewas.ok) return c.html(phonePage(balances, forwarded, pesewas.message), 400);
      else {
        if (before.ok) balances[account] = before.value;
        await move(way === "out" ? way : "in")({
          account,
          amount: pesewas.value / 100,
          reference: reference || "1",
        });
      }
      return c.redirect("phone", 303);
    });

  const links = [{ path: "/phone", label: "Pay the shop by mobile money" }];
  return { pages, links, balances, compose, forward, receive: move("in"), pay: move("out") };
}

function phonePage(
  balances: Phone["balances"],
  forwarded: (Text & { status: number })[],
  problem?: string,
): Html {
  return page(
    "The owner's phone",
    html`<p>MTN holds GHS ${plainCedis(balances.MTN)} and Telecel GHS ${plainCedis(balances.Telecel)}. The shop trusts a
        payment only if this follows from the balance on its Mobile money page.</p>
      ${problem && html`<p role="alert"><b>${problem}</b></p>`}
      <section><h2>A payment</h2>
        <form method="post">
          <label>Account <select name="account"><option>MTN</option><option>Telecel</option></select></label>
          <label>Amount <input name="amount" inputmode="decimal" value="50" required /></label>
          <label>Reference (a top-up code) <input name="reference" /></label>
          <label>Balance before, to change it <input name="balance" inputmode="decimal" /></label>
          <button name="way" value="in">Pay the shop</button>
          <button name="way" value="out" class="quiet">The owner pays out</button>
        </form>
      </section>
      <section><h2>Any text, such as a forgery</h2>
        <form method="post">
          <label>From <input name="from" value="MobileMoney" /></label>
          <label>Text <textarea name="text" required></textarea></label>
          <button>Forward</button>
        </form>
      </section>
      ${forwarded.map(
        ({ from, text, status }) =>
          html`<article><h2>${from}</h2><pre>${text}</pre><small>The shop answered ${status || "nothing"}.</small></article>`,
      )}`,
  );
}
