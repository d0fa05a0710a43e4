import type { DrizzleD1Database } from "drizzle-orm/d1";
import type { Topic } from "#values/live";
import type { Result } from "#values/result";
import type { Random } from "./crypto/random";
import type { Vault } from "./crypto/vault";
import type { Subscription } from "./events";
import type { News } from "./news";
import type { Fetch, ServiceSettings } from "./services/description";
import type { Service } from "./services/port";

export type Database = DrizzleD1Database & {
  $client: D1Database;
  /** `commit` calls it with the tables whose rows it changed, or may have changed. It must not throw. */
  onChange?: (tables: string[]) => void;
};

/** All that the domain needs from outside. The server supplies it; tests control it. */
export interface Shop {
  db: Database;
  /** Milliseconds since 1970. */
  now(): number;
  sleep(ms: number): Promise<void>;
  /** Waits for the work, but no longer than this. It then goes on, even after the response. It must not throw. */
  waitAtMost(ms: number, work: Promise<void>): Promise<void>;
  random: Random;
  vault: Vault;
  registry: Registry;
  wallets: Wallets;
  live: Live;
  /** The shop's own address, with no slash at the end. */
  url: string;
  /** Features reach them through a `Port`. */
  services: readonly Service[];
  connector: Connector;
  /** Starts on the outbox now. It is best effort and never throws: the sweep does it every minute. */
  wakeRunners(): Promise<void>;
}

/** What it takes to change the services' settings while the shop runs. */
export interface Connector {
  /** The Worker's own settings, without those that admins have saved. */
  secrets(): ServiceSettings;
  /** How a key is tried before it is in use. */
  fetch: Fetch;
  /** After a change: this isolate's next request uses it. Other isolates follow within a minute. */
  reload(): Promise<void>;
}

/** The lists in `registry.ts`, through which lower areas reach higher ones without importing them. */
export interface Registry {
  commands: readonly { kind: string }[];
  subscriptions: readonly Subscription[];
  sweeps: readonly ((shop: Shop) => Promise<unknown>)[];
}

export interface Wallets {
  /** Runs a command in the queue of that user's wallet. Features use `runCommand`, which is typed. */
  run(userId: string, command: CommandMessage): Promise<Result<unknown>>;
}

/** A request's idempotency key. `idempotency/keys.ts` makes and judges it. */
export interface RequestKey {
  /** Who asked, or null for the shop itself. The key belongs to them. */
  actorId: string | null;
  key: string;
  /** Tells a repeat of this request from another one under the same key. */
  fingerprint: string;
  /** Other fingerprints under which the same intention may have spent the key. */
  equivalents?: string[] | undefined;
}

/** A command as plain data, able to cross to a Durable Object. */
export interface CommandMessage extends RequestKey {
  kind: string;
  input: unknown;
}

/** Open pages. Telling them is best effort and never throws: they refetch when they reconnect. */
export interface Live {
  /** Tells one user, and the admins. */
  tellUser(userId: string, news: News[]): Promise<void>;
  tellEveryone(news: News[]): Promise<void>;
  /** For a change that has no news of its own, in a table that `topicsOfTables` does not name. */
  tellAdmins(topics: Topic[]): Promise<void>;
  closeSessions(userId: string, sessionIds: string[]): Promise<void>;
}
