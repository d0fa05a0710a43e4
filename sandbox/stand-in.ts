import type { Hono } from "hono";
import type { Account } from "./accounts";
import type { FaultSwitch } from "./faults";
import type { Inbox } from "./inbox";

/** What the sandbox gives each stand-in. */
export interface Surroundings {
  /** The stand-in's own address, such as `http://127.0.0.1:8788/paystack`. */
  url: string;
  account: Account;
  faults: FaultSwitch;
  /** Shared by the stand-ins that send messages. */
  inbox: Inbox;
  now(): number;
  /** Posts a webhook to the shop, twice under the `repeat` fault. Gives the status, or 0 for no reply. */
  callShop(url: string, init: { headers?: Record<string, string>; body: string }): Promise<number>;
}

/** A local copy of an outside service that speaks its HTTP. It keeps its state in memory. */
export interface StandIn {
  /** Served at `/<name>/api`, behind the fault switch. */
  api?: Hono;
  /** Served at `/<name>`, for a person. */
  pages?: Hono;
  /** Shown on the sandbox's front page. Paths start at the stand-in's own address. */
  links?: { path: string; label: string }[];
  /** Called every second or so, for what the service does by itself. */
  tick?(): Promise<void>;
}
