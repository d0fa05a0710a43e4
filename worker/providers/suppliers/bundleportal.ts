import {
  type BuyAnswer,
  type NothingBought,
  numberCheckTimeoutMs,
  type RateFacts,
  type Supplier,
  type SupplierNews,
  supplierPort,
} from "#domain/fulfilment/suppliers";
import { badSignature, type Fetch, isSigned, type ServiceDescription } from "#domain/kernel";
import { parseJson } from "#values/json";
import { dataNetworks, type Network } from "#values/networks";
import { ok } from "#values/result";
import { mbPerGb } from "#values/sizes";
import { type Call, callService, describeReply, type Reply } from "../http";
import { checkByBalance } from "../key-checks";
import { type SignedAccount, shopPrefix } from "./account";
import { historySearch } from "./bundleportal-history";
import { packagesIn } from "./package-lists";
import { rateFactsOf } from "./rate-facts";
import {
  dataOf,
  type Fields,
  fieldsOf,
  isSuccess,
  itemsOf,
  meaningOfRefusal,
  notSold,
  orderFacts,
  pesewasOf,
  progressOf,
  wordsOf,
} from "./replies";

export const bundlePortalService: ServiceDescription<SignedAccount, Supplier> = {
  name: "bundleportal",
  label: "Bundle Portal",
  purpose: "Delivers bundles.",
  port: supplierPort,
  settings: {
    key: {
      name: "BUNDLEPORTAL_API_KEY",
      question: "Bundle Portal's API key",
      label: "API key",
      help: "From your account at Bundle Portal. It begins bp_live_.",
    },
    url: { name: "BUNDLEPORTAL_API_URL" },
    webhookSecret: {
      name: "BUNDLEPORTAL_WEBHOOK_SECRET",
      question: "Bundle Portal's webhook secret",
      label: "Webhook secret",
      help: "Leave it empty unless you have one for this shop. Once the key is saved, Register webhook fetches it.",
      costOfMissing:
        "Every report from Bundle Portal is refused, and it never sends one again. Buyers see their delivery late, and a bundle that fails after it was delivered stays completed. Press Register webhook, under Connections, to fetch it.",
    },
  },
  webhook: {
    path: "/webhooks/bundleportal",
    summary: "Bundle Portal reports how an order ended, signed in X-BundlePortal-Signature",
    pasteAs: "Bundle Portal's webhook",
  },
  connect: bundlePortal,
  checkKey: checkByBalance("Bundle Portal", bundlePortal),
  async requestWebhookSecret(account, fetch, url) {
    const reply = await callerFor(account, fetch)("set_webhook", { webhook_url: url });
    const secret = dataOf(reply).webhook_secret;
    return typeof secret === "string" && secret ? { BUNDLEPORTAL_WEBHOOK_SECRET: secret } : null;
  },
};

const networkCodes: Partial<Record<Network, string>> = {
  MTN: "mtn",
  Telecel: "telecel",
  AirtelTigo: "airteltigo",
};

export function bundlePortal(settings: SignedAccount, fetch: Fetch, now: () => number = Date.now): Supplier {
  const { key, webhookSecret, shopSecret } = settings;
  // It answers a known `order_id` with the first order, which must never be another shop's.
  const prefix = shopPrefix("bundleportal", shopSecret);
  const call = callerFor(settings, fetch);
  const search = historySearch({
    readPage: (offset) => call("get_transactions", { limit: 100, offset }),
    describe: (reply) => describeReply(reply, [key]),
    now,
  });

  return {
    networks: dataNetworks,
    refusesRepeatsOn: dataNetworks,
    referencePrefix: prefix,
    async buy({ reference, network, offer, sizeMb, receiver }) {
      const code = networkCodes[network];
      if (!code) return notSold(`Bundle Portal does not supply ${network}.`);
      if (!sizeMb) return notSold(`Bundle Portal sells by size, and ${offer} has none.`);
      const order = {
        network: code,
        recipient: receiver,
        package_size: sizeMb / mbPerGb,
        order_id: prefix + reference,
      };
      const reply = await call("place_order", order);
      const data = dataOf(reply);
      return {
        outcome: outcomeOfPurchase(reply),
        reply: describeReply(reply, [key]),
        ...orderFacts(progressOf(data.status), data.reference, data.amount),
        ...rateFactsOfPurchase(reply),
      };
    },
    lookUp: ({ reference, createdAt }) => search(prefix + reference, createdAt),
    balance: async () => pesewasOf(dataOf(await call("check_balance")).wallet_balance),
    async packages() {
      const bundles = itemsOf(dataOf(await call("get_bundles")).bundles);
      const entries = bundles.map(({ network, size_gb, price }) => ({
        network,
        gigabytes: size_gb,
        cedis: price,
      }));
      return packagesIn(entries, networkCodes);
    },
    numberCheck: {
      numbersPerCall: 1,
      // It publishes no limit. Look-ups draw on the same allowance, so this is kept small.
      callsAMinute: 60,
      longestWaitDays: null,
      async check([recipient]) {
        if (!recipient) return { isListed: new Map() };
        const reply = await call(
          "verify_number",
          { network: "mtn", recipient },
          { timeoutMs: numberCheckTimeoutMs },
        );
        // `can_order` is also false while the number has an order open, so only its true says anything.
        const { can_order, allowed = can_order === true || undefined } = dataOf(reply);
        const isListed = new Map(typeof allowed === "boolean" ? [[recipient, allowed]] : []);
        return { isListed, ...rateFactsOf(reply) };
      },
    },
    readWebhook(hook) {
      const signing = {
        header: "X-BundlePortal-Signature",
        prefix: "sha256=",
        hash: "sha256",
        secret: webhookSecret,
      } as const;
      return isSigned(hook, signing) ? ok(newsIn(hook.body, prefix)) : badSignature;
    },
  };
}

function callerFor(
  { key, url = "https://api.bundleportal.com/v2" }: SignedAccount,
  fetch: Fetch,
): (action: string, fields?: object, more?: Partial<Call>) => Promise<Reply> {
  return (action, fields, more) =>
    callService(fetch, { ...more, url, headers: { "x-api-key": key }, body: { action, ...fields } });
}

/** A 429, 500 or 503 is no refusal: Bundle Portal asks for the same `order_id` to be sent again. */
function outcomeOfPurchase(reply: Reply): BuyAnswer["outcome"] {
  if (reply.isLost) return "unknown";
  const body = fieldsOf(reply.json);
  if (!isSuccess(reply)) return (body.success === false && refusalIn(reply.status, body)) || "unknown";
  if (body.success !== true) return "unknown";
  const data = dataOf(reply);
  const progress = progressOf(data.status) ?? "accepted";
  if (progress === "delivered") return progress;
  if (body.duplicate === true || data.duplicate === true) return progress === "failed" ? progress : "repeat";
  return progress === "failed" ? "unknown" : progress;
}

function refusalIn(status: number, body: Fields): NothingBought | undefined {
  const words = [body.code, body.error, body.message].map(wordsOf).join(" ").trim();
  const meaning = meaningOfRefusal(words);
  switch (status) {
    case 400:
      if (/no (such|matching) bundle|bundle not found/.test(words)) return "size_not_sold";
      // It is not known to answer a repeat in this way, so nothing is certain.
      return meaning === "repeat" ? undefined : (meaning ?? "refused");
    case 401:
      return "refused";
    case 402:
      return "out_of_funds";
    case 403:
      return words.includes("not allowlisted") ? "number_refused" : "refused";
    case 409:
      if (words.includes("pending order")) return "number_busy";
      return words.includes("network locked") ? "refused" : undefined;
    default:
      return undefined;
  }
}

/** A 503 means "slow down" only with its code or a time to wait. Any other is an outage. */
function rateFactsOfPurchase(reply: Reply): RateFacts {
  const facts = rateFactsOf(reply);
  if (reply.isLost || reply.status !== 503) return facts;
  const { success, code } = fieldsOf(reply.json);
  const isBusy = code
    ? code === "order_capacity_busy"
    : success === false && facts.retryAfterMs !== undefined;
  return isBusy ? { ...facts, isRateLimited: true } : facts;
}

/** It also reports the account's other orders, whose `order_id` is null or another shop's. */
function newsIn(bytes: Uint8Array, prefix: string): SupplierNews | null {
  const { event, order_id: id, reference, status, amount, failure_reason } = fieldsOf(parseJson(bytes));
  if (typeof id !== "string" || !id.startsWith(prefix)) return null;
  // The event comes first, since a refunded order's status may still be the one it had before.
  const said = wordsOf(event).replace(/^order\./, "");
  const progress = progressOf(said) ?? progressOf(status);
  const why = typeof failure_reason === "string" && failure_reason ? ` (${failure_reason})` : "";
  return {
    reference: id.slice(prefix.length),
    progress,
    reply: `Webhook ${wordsOf(event)}: ${wordsOf(status) || said}${why}`.slice(0, 200),
    ...orderFacts(progress, reference, amount),
  };
}
