import { type BuyAnswer, type Supplier, supplierPort } from "#domain/fulfilment/suppliers";
import type { Fetch, ServiceDescription } from "#domain/kernel";
import { afa, networks } from "#values/networks";
import { callService, describeReply, type Reply } from "../http";
import { rateFactsOf } from "./rate-facts";
import { isSuccess } from "./replies";

interface SupplySettings {
  /** The service's host, with or without `/api`. */
  url: string;
  key?: string | undefined;
}

export const supplyService: ServiceDescription<SupplySettings, Supplier> = {
  name: "supply",
  label: "Supply service",
  purpose: "Delivers bundles and AFA registrations through a service of your own.",
  port: supplierPort,
  settings: {
    key: {
      name: "SUPPLY_API_KEY",
      label: "API key",
      help: "From whoever runs the service, if it wants one.",
    },
    url: { name: "SUPPLY_API_URL", isNeededWithKey: true },
  },
  enabledBy: "SUPPLY_API_URL",
  connect: supply,
  checkKey: async () => ({ verdict: "untried", note: "The supply service's key is tried only by an order." }),
};

/** A plain service with no look-up, balance or webhook. Only its HTTP status is relied on. */
export function supply({ url, key }: SupplySettings, fetch: Fetch): Supplier {
  const base = `${url.replace(/\/api$/, "")}/api`;
  return {
    networks,
    refusesRepeatsOn: [],
    async buy({ reference, network, offer, receiver, afa: items }) {
      if (network === afa && !items) {
        return { outcome: "refused", reply: "Not sent: the registration's details have been erased." };
      }
      const reply = await callService(fetch, {
        url: `${base}/${items ? "buy-afa" : "buy-outside"}`,
        headers: key ? { Authorization: `Bearer ${key}` } : {},
        body: { apiData: { items, receiver, offer, reference, network } },
      });
      const secrets = [key ?? "", ...(items ? [items.card, items.dob] : [])];
      return {
        outcome: outcomeOf(reply),
        reply: describeReply(withoutCardNumbers(reply), secrets),
        ...rateFactsOf(reply),
      };
    },
  };
}

function outcomeOf(reply: Reply): BuyAnswer["outcome"] {
  if (reply.isLost) return "unknown";
  if (isSuccess(reply)) return "accepted";
  if (reply.status === 429) return "too_fast";
  return reply.status >= 400 && reply.status < 500 ? "refused" : "unknown";
}

/** The service may echo a Ghana Card number in a spelling of its own. */
function withoutCardNumbers(reply: Reply): Reply {
  if (reply.isLost) return reply;
  return { ...reply, text: reply.text.replace(/GHA[\s-]*\d{9}[\s-]*\w|\b\d{9}-\w\b/gi, "…") };
}
