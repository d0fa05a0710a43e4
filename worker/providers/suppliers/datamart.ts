import { createHash } from "node:crypto";
import {
  type BuyAnswer,
  type LookUpAnswer,
  type Supplier,
  type SupplierNews,
  supplierPort,
} from "#domain/fulfilment/suppliers";
import {
  badSignature,
  type Fetch,
  isSigned,
  type ServiceAccount,
  type ServiceDescription,
} from "#domain/kernel";
import { parseJson } from "#values/json";
import { dataNetworks, type Network } from "#values/networks";
import { ok } from "#values/result";
import { mbPerGb } from "#values/sizes";
import { type Call, callService, describeReply, type Reply } from "../http";
import { checkByBalance } from "../key-checks";
import { accountOf } from "./account";
import { balanceIn, fieldsOf, isSuccess, meaningOfRefusal, notSent, progressOf, wordsOf } from "./replies";

interface DataMartSettings extends ServiceAccount {
  webhookSecret?: string | undefined;
  /** Any lasting secret of this shop's. Its hash sets the shop's references apart. */
  shopSecret: string;
}

export const dataMartService: ServiceDescription<DataMartSettings, Supplier> = {
  name: "datamart",
  label: "DataMart",
  port: supplierPort,
  settings: {
    key: { name: "DATAMART_API_KEY", question: "DataMart's API key" },
    url: { name: "DATAMART_API_URL" },
    webhookSecret: { name: "DATAMART_WEBHOOK_SECRET", question: "DataMart's webhook secret" },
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

export function dataMart(settings: DataMartSettings, fetch: Fetch): Supplier {
  const { key, url = "https://api.datamartgh.shop/api/developer", webhookSecret, shopSecret } = settings;
  // A reference must be unique among all of DataMart's customers.
  const prefix = `${createHash("sha256").update(`datamart:${shopSecret}`).digest("hex").slice(0, 8)}-`;
  const call = (path: string, more: Partial<Call> = {}): Promise<Reply> =>
    callService(fetch, { ...more, url: url + path, headers: { "X-API-Key": key, ...more.headers } });

  return {
    networks: dataNetworks,
    refusesRepeatsOn: dataNetworks,
    account: accountOf(key),
    referencePrefix: prefix,
    async buy({ reference, network, offer, sizeMb, receiver }) {
      const code = networkCodes[network];
      if (!code) return notSent(`DataMart does not supply ${network}.`);
      if (!sizeMb || sizeMb % mbPerGb !== 0) {
        return notSent(`DataMart sells only whole gigabytes, and this bundle is ${offer}.`);
      }
      const ref = prefix + reference;
      // It answers 500 to a capacity that is a JSON number.
      const capacity = String(sizeMb / mbPerGb);
      const reply = await call("/purchase", {
        headers: { "X-Idempotency-Key": ref },
        body: { phoneNumber: receiver, network: code, capacity, gateway: "wallet", ref },
      });
      return { outcome: outcomeOfPurchase(reply), reply: describeReply(reply, [key]) };
    },
    async lookUp({ reference }) {
      const reply = await call(`/order-status/${encodeURIComponent(prefix + reference)}`);
      return { outcome: outcomeOfLookUp(reply), reply: describeReply(reply, [key]) };
    },
    async balance() {
      const reply = await call("/balance");
      return balanceIn(reply, "balance");
    },
    readWebhook(hook) {
      const signing = { header: "X-DataMart-Signature", hash: "sha256", secret: webhookSecret } as const;
      return isSigned(hook, signing) ? ok(newsIn(hook.body, prefix)) : badSignature;
    },
  };
}

function outcomeOfPurchase(reply: Reply): BuyAnswer["outcome"] {
  if (reply.isLost) return "unknown";
  const body = fieldsOf(reply.json);
  if (isSuccess(reply)) {
    if (wordsOf(body.status) !== "success") return "unknown";
    const progress = progressOf(fieldsOf(body.data).orderStatus) ?? "accepted";
    return progress === "failed" ? "unknown" : progress;
  }
  // An earlier call under this key is still running, and may end either way.
  if (/request.in.progress/i.test(reply.text)) return "unknown";
  if (reply.status === 429) return "too_fast";
  const isOwnError = wordsOf(body.status) === "error" || typeof body.message === "string";
  if (!isOwnError || ![400, 401, 403].includes(reply.status)) return "unknown";
  return "currentBalance" in body || "requiredAmount" in body
    ? "out_of_funds"
    : meaningOfRefusal(body.message);
}

function outcomeOfLookUp(reply: Reply): LookUpAnswer["outcome"] {
  if (reply.isLost) return "unknown";
  const body = fieldsOf(reply.json);
  if (isSuccess(reply)) return progressOf(fieldsOf(body.data).orderStatus) ?? "unknown";
  // A proxy's 404 page says nothing about the order.
  return reply.status === 404 && wordsOf(body.status) === "error" ? "not_found" : "unknown";
}

/** DataMart also reports the account's other orders, whose reference is null or another shop's. */
function newsIn(bytes: Uint8Array, prefix: string): SupplierNews | null {
  const body = fieldsOf(parseJson(bytes));
  const { orderReference, status } = fieldsOf(body.data);
  if (typeof orderReference !== "string" || !orderReference.startsWith(prefix)) return null;
  const event = wordsOf(body.event);
  const said = wordsOf(status) || event.replace(/^order\./, "");
  return {
    reference: orderReference.slice(prefix.length),
    progress: progressOf(said),
    reply: `Webhook ${event}: ${said}`.slice(0, 200),
  };
}
