import { createHmac } from "node:crypto";
import {
  type BuyAnswer,
  type LookUpAnswer,
  type RateFacts,
  type ReplyFacts,
  type Supplier,
  supplierPort,
} from "#domain/fulfilment/suppliers";
import {
  badSignature,
  type Fetch,
  isSecret,
  type ServiceAccount,
  type ServiceDescription,
  webhookUrlOf,
} from "#domain/kernel";
import { dataNetworks, type Network } from "#values/networks";
import { ok } from "#values/result";
import { callService, describeReply, type Reply } from "../http";
import { checkByBalance } from "../key-checks";
import { rateFactsOf } from "./rate-facts";
import {
  dataOf,
  type Fields,
  fieldsOf,
  isSuccess,
  meaningOfRefusal,
  notSold,
  pesewasOf,
  progressOf,
  wordsOf,
} from "./replies";

type HubnetSettings = ServiceAccount & { shopUrl: string };

export const hubnetService: ServiceDescription<HubnetSettings, Supplier> = {
  name: "hubnet",
  label: "Hubnet",
  purpose: "Delivers bundles.",
  port: supplierPort,
  settings: {
    key: {
      name: "HUBNET_API_KEY",
      question: "Hubnet's API key",
      label: "API key",
      help: "From your account at Hubnet. It needs no webhook address from you.",
    },
    url: { name: "HUBNET_API_URL" },
  },
  webhook: {
    path: "/webhooks/hubnet",
    summary: "Hubnet prompts a look-up, at the secret address that it was given with the order",
  },
  connect: hubnet,
  checkKey: checkByBalance("Hubnet", hubnet),
};

const networkCodes: Partial<Record<Network, string>> = { MTN: "mtn", Telecel: "telecel", AirtelTigo: "at" };

export function hubnet(settings: HubnetSettings, fetch: Fetch): Supplier {
  const { key, url = "https://hubnet.app/live/api/context/business/transaction", shopUrl } = settings;
  const call = (path: string, body?: object): Promise<Reply> =>
    callService(fetch, { url: url + path, headers: { token: `Bearer ${key}` }, body });
  // Hubnet signs nothing, so each order's webhook address carries a secret that fits only that order.
  const secretFor = (reference: string): string =>
    createHmac("sha256", key).update(`webhook:${reference}`).digest("hex").slice(0, 32);
  // No reply of Hubnet's is known to give a charge, or a reference other than ours.
  const factsOf = (reply: Reply, reference: string): ReplyFacts & RateFacts => ({
    reply: describeReply(reply, [key, secretFor(reference)]),
    ...rateFactsOf(reply),
  });

  return {
    networks: dataNetworks,
    refusesRepeatsOn: dataNetworks,
    async buy({ reference, network, offer, sizeMb, receiver }) {
      const code = networkCodes[network];
      if (!code) return notSold(`Hubnet does not supply ${network}.`);
      if (!sizeMb) return notSold(`Hubnet sells by size, and ${offer} has none.`);
      const secret = secretFor(reference);
      const webhook = `${webhookUrlOf(hubnetService, shopUrl)}?${new URLSearchParams({ reference, secret })}`;
      const body = { phone: receiver, volume: String(sizeMb), reference, webhook };
      const reply = await call(`/${code}-new-transaction`, body);
      return { outcome: outcomeOfPurchase(reply), ...factsOf(reply, reference) };
    },
    async lookUp({ reference }) {
      const reply = await call(`/check-transaction-status?${new URLSearchParams({ reference })}`);
      return { outcome: outcomeOfLookUp(reply), ...factsOf(reply, reference) };
    },
    balance: async () => pesewasOf(dataOf(await call("/check_balance")).wallet_balance),
    readWebhook(hook) {
      const query = new URL(hook.url).searchParams;
      const reference = query.get("reference");
      if (!reference || !isSecret(query.get("secret"), secretFor(reference))) return badSignature;
      return ok({ reference, reply: "Webhook" });
    },
  };
}

function outcomeOfPurchase(reply: Reply): BuyAnswer["outcome"] {
  if (reply.isLost) return "unknown";
  if (reply.status === 409) return "repeat";
  if (reply.status === 429) return "too_fast";
  const body = fieldsOf(reply.json);
  const message = typeof reply.json === "string" ? reply.json : body.message;
  if (isSuccess(reply)) {
    const [accepted, refused] = [saysAccepted(body), saysRefused(reply.json)];
    if (accepted === refused) return "unknown";
    if (accepted) return "accepted";
  } else if (reply.json === undefined || ![400, 401, 402, 403].includes(reply.status)) return "unknown";
  if (reply.status === 402 || Number(body.status_code) === 402) return "out_of_funds";
  return meaningOfRefusal(message) ?? (mayHaveGone.test(wordsOf(message)) ? "unknown" : "refused");
}

/** A refusal passes the order to the backup, so one that sounds like good news or a lost call is not taken as certain. */
const mayHaveGone =
  /\b(success|accepted|submitted|initiated|queued|pending|processing|in progress|0000|ok\b|timed? ?out)/;

/** It goes by the codes, because the message's wording changes. */
function saysAccepted({ status, message, data }: Fields): boolean {
  const inner = fieldsOf(data);
  if (status !== true && wordsOf(status) !== "success") return false;
  return inner.status !== false && (inner.code === "0000" || message === "0000");
}

function saysRefused(json: unknown): boolean {
  if (typeof json === "string") return json !== "";
  const { success, event } = fieldsOf(json);
  return success === false || event === "charge.rejected";
}

function outcomeOfLookUp(reply: Reply): LookUpAnswer["outcome"] {
  if (reply.isLost) return "unknown";
  const { data, event } = fieldsOf(reply.json);
  if (isSuccess(reply)) return progressOf(fieldsOf(data).status) ?? "unknown";
  // Its message speaks of an invalid path even so. Only the event shows that the query ran.
  return reply.status === 404 && event === "query.success" && !data ? "not_found" : "unknown";
}
