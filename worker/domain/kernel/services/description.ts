import type { z } from "zod";
import type { Port, Webhook } from "./port";

/** How an adapter reaches its service. Tests hand it the sandbox's stand-ins. */
export type Fetch = (request: Request) => Promise<Response>;

/** All that the server, the command line and the admin know of a service. It stands beside the adapter. */
export interface ServiceDescription<Values = object, Adapter = unknown> {
  name: string;
  label: string;
  port: Port<Adapter>;
  /**
   * The setting behind each of the adapter's values, in the order that `deploy` asks for them.
   * Setting `key` connects the service, and `url` replaces the vendor's own address.
   */
  settings: { key: ServiceSetting; url?: ServiceSetting } & Record<
    Exclude<keyof Values, keyof ShopValues>,
    ServiceSetting
  >;
  /** For a service that can work without a key. */
  enabledBy?: "url";
  /** How a key begins when it pays with play money. */
  testKeyPrefix?: string;
  webhook?: Webhook;
  connect(values: Values, fetch: Fetch): Adapter;
  /** Tries the key with a call that changes nothing. */
  checkKey?(values: Values, fetch: Fetch): Promise<KeyReport>;
}

export interface ServiceSetting {
  /** As in `HUBNET_API_KEY`. */
  name: string;
  /** Without one, a name that ends in `_URL` takes an address, and any other takes any text. */
  schema?: z.ZodType<string, string>;
  /** `deploy` asks only for the settings that have one. */
  question?: string;
  isNeededWithKey?: boolean;
}

/** Every adapter is given these besides its own values. */
export interface ShopValues {
  shopUrl: string;
  /** A lasting secret of this shop's. */
  shopSecret: string;
}

export type KeyReport =
  | { verdict: "accepted" | "refused" | "unreachable" | "unclear"; vendor: string }
  /** The service has no harmless call to try it with. */
  | { verdict: "untried"; note: string };
