import { html } from "hono/html";
import { storePath } from "#values/store-links";
import { DEMO_ACCOUNTS, DEMO_PASSWORD, DEMO_STAFF, DEMO_STORE } from "./demo/accounts";
import type { Html } from "./page";
import { CHAT_LINKS } from "./services/telegram-page";

/** The demo's sign-ins, and a walk through the shop from the buyer's side to the owner's. */
export function tour(shopUrl: string): Html {
  const shop = (path: string, text: string): Html => link(`${shopUrl}${path}`, text);
  const accounts = [...DEMO_ACCOUNTS, DEMO_STAFF].map(
    ({ label, phone }) => html`<tr><th scope="row">${label}</th><td><code>${phone}</code></td></tr>`,
  );
  return html`<section>
      <h2>Demo sign-ins</h2>
      <table>${accounts}<tr><th scope="row">Password for all</th><td><code>${DEMO_PASSWORD}</code></td></tr></table>
    </section>
    <section>
      <h2>A ten-minute tour</h2>
      <ol>
        <li><b>Buy as a guest.</b> ${shop("/buy", "Choose a bundle")} for any MTN number, and approve the prompt on
          ${link("/paystack/phone", "the payer's phone")}. The page follows the payment and the delivery.</li>
        <li><b>Buy from a wallet.</b> ${shop("/", "Sign in")} as the Customer and ${shop("/home/buy/mtn", "buy from MTN")}.
          In a few seconds it turns to Completed by itself.</li>
        <li><b>Top up.</b> ${shop("/home/topup", "Start a mobile-money top-up")}, then pay on
          ${link("/momo/phone", "the sandbox's phone")} with its code as the reference. The wallet credits itself.</li>
        <li><b>Read the texts.</b> ${link("/sms/inbox", "The inbox")} has each SMS and e-mail that the shop sent.</li>
        <li><b>Order by chat.</b> ${link(`/telegram${CHAT_LINKS[0]?.path}`, "Write to the bot")} as the Agent:
          <code>0240000011 2gb</code></li>
        <li><b>Break a supplier.</b> Under <a href="#datamart">DataMart</a>, choose “Act, then drop the reply” and buy
          from MTN again. Set it back to “Work properly”. The shop looks the order up, and
          ${link("/datamart/orders", "DataMart's list")} shows it bought once.</li>
        <li><b>Visit a store.</b> ${shop(storePath(DEMO_STORE.slug), DEMO_STORE.name)} is the Agent's, at her prices.
          Sign out, and sign in as the Agent to see ${shop("/home/store/sales", "her sales")}. The Super Agent has
          yet to ${shop("/home/store", "open a store")}.</li>
        <li><b>Take the earnings.</b> As the Agent, open ${shop("/home/store/earnings", "Earnings")} and pay out
          GH₵ 20.</li>
        <li><b>Do the owner's work.</b> Sign out, and sign in as the Admin. In a new demo
          ${shop("/admin", "the dashboard")} has ${shop("/admin/finance?status=pending", "top-ups to approve")},
          ${shop("/admin/orders?status=pending", "Telecel and AFA orders")},
          ${shop("/admin/problems", "a buyer's problem")} and ${shop("/admin/attention", "a supplier's refusal")}.</li>
        <li><b>Pay the agent.</b> Approve ${shop("/admin/payouts", "her payout")}, and let it arrive under
          ${link("/paystack/transfers", "Paystack's transfers")}.</li>
        <li><b>Look after people.</b> Under ${shop("/admin/users", "Users")}, demo-esi owes the shop,
          demo-campus-data has a special price, and demo-cashier may approve top-ups.
          ${shop("/admin/announcements", "An announcement")} reaches everyone's bell.</li>
        <li><b>Change a key.</b> ${shop("/admin/connections", "Connections")} tests and replaces any of
          <a href="#keys">the keys below</a>.</li>
        <li><b>Check the money.</b> ${shop("/admin/books", "The books")} still balance.</li>
        <li><b>Build on it.</b> ${shop("/api/docs", "The API reference")} lists every call.</li>
      </ol>
    </section>`;
}

/** For a shop that began empty, whose own dashboard is the guide. */
export function emptyTour(shopUrl: string): Html {
  return html`<section>
    <h2>Rehearse opening a shop</h2>
    <ol>
      <li><b>Choose your password</b> at the link that was printed when the shop started.</li>
      <li><b>Follow the list</b> on ${link(`${shopUrl}/admin`, "the dashboard")}. Where it asks for a key, copy one
        from below.</li>
      <li><b>See the other side.</b> ${link("/datamart/orders", "DataMart's list")} has what you bought there,
        ${link("/momo/phone", "the sandbox's phone")} sends top-ups, and ${link("/sms/inbox", "the inbox")} has each SMS
        and e-mail.</li>
    </ol>
  </section>`;
}

/** A new tab keeps the tour in reach. */
function link(href: string, text: string): Html {
  return html`<a href="${href}" target="_blank">${text}</a>`;
}
