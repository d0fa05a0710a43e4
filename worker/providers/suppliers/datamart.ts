import {
  type BuyAnswer,
  type LookUpAnswer,
  numberCheckTimeoutMs,
  type RateFacts,
  type ReplyFacts,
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
import { type ListEntry, packagesIn } from "./package-lists";
import { rateFactsOf } from "./rate-facts";
import {
  dataOf,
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

export const dataMartService: ServiceDescription<SignedAccount, Supplier> = {
  name: "datamart",
  label: "DataMart",
  purpose: "Delivers bundles.",
  port: supplierPort,
  settings: {
    key: {
      name: "DATAMART_API_KEY",
      question: "DataMart's API key",
      label: "API key",
      help: "From your account at DataMart.",
    },
    url: { name: "DATAMART_API_URL" },
    webhookSecret: {
      name: "DATAMART_WEBHOOK_SECRET",
      question: "DataMart's webhook secret",
      label: "Webhook secret",
      help: "Paste the webhook address into your DataMart account's webhook settings, and copy that webhook's secret.",
      costOfMissing:
        "Every report from DataMart is refused. Buyers see their delivery late, and a bundle that fails after its last look-up stays completed.",
    },
  },
  webhook: {
    path: "/webhooks/datamart",
    summary: "DataMart reports on an order, signed in X-DataMart-Signature",
    pasteAs: "DataMart's webhook",
  },
  connect: dataMart,
  checkKey: checkByBalance("DataMart", dataMart),
};

const networkCodes: Partial<Record<Network, string>> = {
  MTN: "YELLO",
  Telecel: "TELECEL",
  AirtelTigo: "AT_PREMIUM",
};

export function dataMart(settings: SignedAccount, fetch: Fetch): Supplier {
  const { key, url = "https://api.datamartgh.shop/api/developer", webhookSecret, shopSecret } = settings;
  // A reference must be unique among all of DataMart's customers.
  const prefix = shopPrefix("datamart", shopSecret);
  const call = (path: string, more: Partial<Call> = {}): Promise<Reply> =>
    callService(fetch, { ...more, url: url + path, headers: { "X-API-Key": key, ...more.headers } });
  const factsOf = (reply: Reply): ReplyFacts & RateFacts => {
    const { orderStatus, orderReference, reference, price } = dataOf(reply);
    return {
      reply: describeReply(reply, [key]),
      ...orderFacts(progressOf(orderStatus), orderReference ?? reference, price),
      ...rateFactsOf(reply),
    };
  };

  return {
    networks: dataNetworks,
    // It files a Telecel order under its upstream's reference, so its check for a repeat of ours misses.
    refusesRepeatsOn: ["MTN", "AirtelTigo"],
    referencePrefix: prefix,
    async buy({ reference, network, offer, sizeMb, receiver }) {
      const code = networkCodes[network];
      if (!code) return notSold(`DataMart does not supply ${network}.`);
      if (!sizeMb || sizeMb % mbPerGb !== 0) {
        return notSold(`DataMart sells only whole gigabytes, and this bundle is ${offer}.`);
      }
      const ref = prefix + reference;
      // It answers 500 to a capacity that is a JSON number.
      const capacity = String(sizeMb / mbPerGb);
      const reply = await call("/purchase", {
        headers: { "X-Idempotency-Key": ref },
        body: { phoneNumber: receiver, network: code, capacity, gateway: "wallet", ref },
      });
      return { outcome: outcomeOfPurchase(reply), ...factsOf(reply) };
    },
    async lookUp({ reference, supplierReference }) {
      const reply = await call(
        `/order-status/${encodeURIComponent(supplierReference ?? prefix + reference)}`,
      );
      return { outcome: outcomeOfLookUp(reply), ...factsOf(reply) };
    },
    balance: async () => pesewasOf(dataOf(await call("/balance")).balance),
    packages: async () => packagesIn(listEntriesIn(await call("/data-packages")), networkCodes),
    // The call for a single number allows only two a minute, so this one serves for that too.
    numberCheck: {
      numbersPerCall: 100,
      callsAMinute: 10,
      longestWaitDays: 3,
      async check(numbers) {
        const reply = await call("/verify-number/bulk", {
          body: { numbers },
          timeoutMs: numberCheckTimeoutMs,
        });
        return { isListed: listedIn(reply, numbers), ...rateFactsOf(reply) };
      },
    },
    readWebhook(hook) {
      const signing = { header: "X-DataMart-Signature", hash: "sha256", secret: webhookSecret } as const;
      return isSigned(hook, signing) ? ok(newsIn(hook.body, prefix)) : badSignature;
    },
  };
}

/** What it says when its own upstream has thrown or timed out. It keeps no record, but the bundle may have gone. */
const catchAll = /could not complete your purchase|unable to process your order/;

function outcomeOfPurchase(reply: Reply): BuyAnswer["outcome"] {
  if (reply.isLost) return "unknown";
  const body = fieldsOf(reply.json);
  if (isSuccess(reply) && wordsOf(body.status) === "success") {
    const progress = progressOf(dataOf(reply).orderStatus) ?? "accepted";
    return progress === "failed" ? "unknown" : progress;
  }
  if (catchAll.test(wordsOf(reply.text))) return "unknown_upstream";
  // An earlier call under this key is still running, and may end either way.
  if (/request.in.progress/i.test(reply.text)) return "unknown";
  if (reply.status === 429) return "too_fast";
  if (reply.status === 400) {
    if ("currentBalance" in body || "requiredAmount" in body) return "out_of_funds";
    // The catch-all can also carry the upstream's own words, which may be anything.
    return meaningOfRefusal(body.message) ?? "unknown_upstream";
  }
  const isOwnError = wordsOf(body.status) === "error" || typeof body.message === "string";
  return isOwnError && [401, 403].includes(reply.status) ? "refused" : "unknown";
}

function outcomeOfLookUp(reply: Reply): LookUpAnswer["outcome"] {
  if (reply.isLost) return "unknown";
  if (isSuccess(reply)) return progressOf(dataOf(reply).orderStatus) ?? "unknown";
  // A proxy's 404 page says nothing about the order.
  return reply.status === 404 && wordsOf(fieldsOf(reply.json).status) === "error" ? "not_found" : "unknown";
}

/** `data` has a list under each network's code, or is one list. Its `mb` counts 1,024 to the gigabyte, so is not used. */
function listEntriesIn(reply: Reply): ListEntry[] {
  const data = dataOf(reply);
  return Object.entries(Array.isArray(data) ? { all: data } : data).flatMap(([code, list]) =>
    itemsOf(list).map(({ network = code, capacity, price }) => ({
      network,
      gigabytes: capacity,
      cedis: price,
    })),
  );
}

function listedIn(reply: Reply, asked: readonly string[]): Map<string, boolean> {
  const results =
    !reply.isLost && isSuccess(reply) && (fieldsOf(reply.json).results ?? dataOf(reply).results);
  const isListed = new Map<string, boolean>();
  for (const { number, normalized, accepted } of itemsOf(results)) {
    const receiver = asked.find((one) => one === number || one === normalized);
    // A number that it could not read is also "not accepted", which says nothing of MTN's list.
    if (receiver && normalized !== null && typeof accepted === "boolean") isListed.set(receiver, accepted);
  }
  return isListed;
}

/** A reference without our prefix is a Telecel order's, or belongs to another user of the account. */
function newsIn(bytes: Uint8Array, prefix: string): SupplierNews | null {
  const body = fieldsOf(parseJson(bytes));
  const { orderReference, status, price } = fieldsOf(body.data);
  const event = wordsOf(body.event);
  const said = wordsOf(status) || event.replace(/^order\./, "");
  const progress = progressOf(said);
  const facts = orderFacts(progress, orderReference, price);
  const { supplierReference } = facts;
  if (!supplierReference) return null;
  return {
    reference: supplierReference.startsWith(prefix) ? supplierReference.slice(prefix.length) : undefined,
    progress,
    reply: `Webhook ${event}: ${said}`.slice(0, 200),
    ...facts,
  };
}
