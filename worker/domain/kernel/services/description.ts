import type { z } from "zod";
import type { OfferedPort, Port } from "./port";

/** How an adapter reaches its service. Tests hand it the sandbox's stand-ins. */
export type Fetch = (request: Request) => Promise<Response>;

/**
 * All that the server, the command line and the admin know of a service. It stands beside the adapter.
 * `Others` is what the adapter has for `otherPorts`.
 */
export interface ServiceDescription<Values = object, Adapter = unknown, Others = unknown> {
  /** It is stored, as a supplier's name and as the lane of the service's jobs, and so never changes. */
  name: string;
  label: string;
  /** What the shop uses it for, in a line for the owner. */
  purpose: string;
  port: Port<Adapter>;
  /** For a service of more than one kind. Its webhook then reaches the feature behind each port. */
  otherPorts?: OfferedPort<Others>[];
  /**
   * The setting behind each of the adapter's values, in the order that `deploy` asks for them.
   * Setting `key` connects the service, and `url` replaces the vendor's own address.
   */
  settings: { key: ServiceSetting; url?: ServiceSetting } & Record<
    Exclude<keyof Values, "shopUrl" | "shopSecret">,
    ServiceSetting
  >;
  /** The name of the setting that connects it, if it can work without a key. */
  enabledBy?: string;
  /** How a key begins when it pays with play money. */
  testKeyPrefix?: string;
  /** `summary` is for the API reference. With `pasteAs`, `deploy` prints the address under that name. */
  webhook?: { path: `/webhooks/${string}`; summary: string; pasteAs?: string };
  /** `values` also has `shopUrl`, and `shopSecret`, a lasting secret of this shop's. */
  connect(values: Values, fetch: Fetch, now: () => number): Adapter & Others;
  /** Tries the key with a call that changes nothing. */
  checkKey?(values: Values, fetch: Fetch): Promise<KeyReport>;
  /** For a service that is given the webhook's address by a call. Gives null, or a sentence on why it failed. */
  registerWebhook?(values: Values, fetch: Fetch, url: string): Promise<string | null>;
  /** The same, if each call answers with a new secret, so that only an admin may make it. Gives that setting. */
  requestWebhookSecret?(values: Values, fetch: Fetch, url: string): Promise<ServiceSettings | null>;
}

/** Settings by their names, such as `PAYSTACK_SECRET_KEY`. */
export type ServiceSettings = Record<string, string | undefined>;

/** A service's settings, under the names that its adapter gives them. */
export function valuesOf(service: ServiceDescription, settings: ServiceSettings): object {
  const own = Object.entries(service.settings).map(([field, { name }]) => [field, settings[name]]);
  return { ...Object.fromEntries(own), shopUrl: settings.SHOP_URL, shopSecret: settings.DATA_KEY };
}

export function enablingSetting({ enabledBy, settings }: ServiceDescription): string {
  return enabledBy ?? settings.key.name;
}

export function webhookUrlOf({ webhook }: ServiceDescription, shopUrl: string): string {
  return webhook ? `${shopUrl}/api${webhook.path}` : "";
}

/** What most adapters need. */
export type ServiceAccount = { key: string; url?: string | undefined };

export interface ServiceSetting {
  /** One that ends in `_KEY`, `_SECRET` or `_TOKEN` is never shown. One that ends in `_URL` is never saved by an admin. */
  name: string;
  /** Its field's label under Connections, and where the owner finds the value. */
  label?: string;
  help?: string | undefined;
  /** Its values and their labels, if it has only a few. */
  choices?: [value: string, label: string][] | undefined;
  /** Names a usual mistake in what an admin has pasted. It must not quote the value. */
  refusePasted?(value: string): string | undefined;
  /** Without one, a name that ends in `_URL` takes an address, and any other takes any text. */
  schema?: z.ZodType<string, string>;
  /** `deploy` asks only for the settings that have one. */
  question?: string;
  isNeededWithKey?: boolean;
  /** What the owner loses if the service is connected without it. `doctor` reports that as a fault. */
  costOfMissing?: string;
  /** A secret that the shop chooses and the service is told, so `deploy` makes it. */
  isGenerated?: boolean;
}

export type KeyReport =
  | { verdict: "accepted" | "refused" | "unreachable" | "unclear"; vendor: string }
  /** The service has no harmless call to try it with. */
  | { verdict: "untried"; note: string };
