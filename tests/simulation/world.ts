import { createHash } from "node:crypto";
import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import type { Result } from "#values/result";
import { createSandbox, type Sandbox } from "../../sandbox/sandbox";
import { api } from "../../worker/api/app";
import { quietenSuppliers } from "../support/quiet-suppliers";
import { Chance } from "./chance";
import { Sqlite, type Statement } from "./database";
import { Instance, sandboxUrl, shopUrl } from "./instance";
import { Diary } from "./model/diary";
import { LedgerReplay } from "./model/ledger-replay";
import { checkRefundRequest } from "./model/paystack";
import { RunnerObjects } from "./runners";
import { Scheduler } from "./scheduler";
import type { Store } from "./stories/stores";
import { WalletObjects } from "./wallets";

/** A lost race is ordinary too, and some locks report one as a null. Any other error is a bug. */
const expectedError =
  /connection lost|overloaded|Killed by the simulation|(UNIQUE|CHECK) constraint failed|NOT NULL constraint failed: (top_up_versions\.version|stores\.revision|commissions\.state|earnings_accounts\.available_pesewas)/;

export const supplierNames = ["datamart", "hubnet", "bundleportal"];

/** One seed's shop, with all that surrounds it. */
export class World {
  readonly clock = new Scheduler();
  readonly sqlite = new Sqlite();
  readonly diary = new Diary();
  readonly ledger = new LedgerReplay(this.sqlite);
  readonly wallets = new WalletObjects(this);
  readonly runners = new RunnerObjects(this);
  /** Of every statement sent to the database, with its time and its values. */
  readonly trace = createHash("sha256");
  /** How often each operation was made and each fault struck. */
  readonly counts: Record<string, number> = {};
  readonly chance: Chance;
  readonly sandbox: Sandbox;
  readonly buyers: User[] = [];
  readonly admins: User[] = [];
  readonly stores: Store[] = [];
  /** The suppliers that are in the middle of an outage or of flapping, and Paystack's present troubles. */
  readonly troubled = new Set<string>();
  operations = 0;
  hasFaults = false;
  #worker: Instance;

  constructor(seed: number) {
    this.chance = new Chance(seed);
    this.#worker = new Instance(this);
    this.sandbox = createSandbox({
      url: sandboxUrl,
      shopUrl,
      now: () => this.clock.now,
      fetchShop: (request) => this.#deliverWebhook(request),
    });
    quietenSuppliers(this.sandbox);
  }

  get suppliers() {
    return supplierNames.map((name) => this.sandbox[name]);
  }

  strikes(fault: string, oneIn: number): boolean {
    if (!this.hasFaults || !this.chance.oneIn(oneIn)) return false;
    this.count(fault);
    return true;
  }

  count(name: string): void {
    this.counts[name] = (this.counts[name] ?? 0) + 1;
  }

  transaction(statements: Statement[]) {
    // The stand-in makes up each checkout's address without the seed, and nothing depends on it.
    const sent = JSON.stringify(statements.map(({ text, values }) => [text.length, values]));
    this.trace.update(`${this.clock.now} ${sent.replace(/[\da-f]{8}-[\da-f-]{27}/g, "")}`);
    this.count("database calls");
    const answers = this.sqlite.transaction(statements);
    if (statements.some(({ text }) => text.includes('insert into "transfers"')))
      this.#check(() => this.ledger.catchUp());
    return answers;
  }

  /** Gives undefined when the work failed, so that its caller cannot know what it did. */
  async tryOn<T>(instance: Instance, work: (shop: Shop) => Promise<T>): Promise<T | undefined> {
    return instance.run(work).catch((error) => void this.judge(error));
  }

  judge(error: unknown): void {
    if (error instanceof AggregateError) for (const one of error.errors) this.judge(one);
    else if (!expectedError.test(`${error} ${error?.cause}`)) this.clock.fail(error);
  }

  inWorker<T>(work: (shop: Shop) => Promise<T>): Promise<T | undefined> {
    const worker = this.#worker;
    if (!this.strikes("Worker dies", 150)) return this.tryOn(worker, work);
    this.#worker = new Instance(this);
    this.clock.detach(this.clock.sleep(this.chance.below(200)).then(() => worker.kill()));
    return this.tryOn(worker, work);
  }

  /**
   * One operation: a person's request, sent under one key until it is answered, and at times twice at
   * once. Gives the success if either copy had one. `isSure` is false if any try went unanswered.
   */
  async request<T>(name: string, send: (shop: Shop, idempotencyKey: string) => Promise<Result<T>>) {
    const key = `key-${++this.operations}`;
    this.count(name);
    let isSure = true;
    const insist = async (afterMs: number): Promise<Result<T>> => {
      for (let waitMs = afterMs; ; waitMs = this.chance.below(2000)) {
        await this.clock.sleep(waitMs);
        const result = await this.inWorker((shop) => send(shop, key));
        if (result && !this.strikes("client's reply lost", 40)) return result;
        isSure = false;
      }
    };
    const delays = this.strikes("request sent twice", 10) ? [0, this.chance.below(60)] : [0];
    const results = await Promise.all(delays.map(insist));
    return { ...(results.find(({ ok }) => ok) ?? results[0]), isSure };
  }

  async callService(request: Request): Promise<Response> {
    if (request.method === "POST" && request.url.endsWith("/refund")) {
      const { transaction } = await request.clone().json();
      this.#check(() => checkRefundRequest(this, transaction));
    }
    return this.sandbox.fetch(request);
  }

  /** A service acts on a call for which the shop has stopped waiting. */
  async answerLate(request: Request): Promise<void> {
    const name = new URL(request.url).pathname.split("/")[1];
    const boughtCount = (): number => this.sandbox[name].bought?.length ?? 0;
    const isPassedOver = this.sqlite.rows(
      "select 1 from supplier_outages where supplier = ? and state = 'down'",
      name,
    )[0];
    const before = boughtCount();
    await this.callService(request);
    if (isPassedOver && boughtCount() > before)
      this.count("seen: a late purchase by a supplier that was passed over");
  }

  /** For a promise that is checked in the middle of the shop's call, which must not see the error. */
  #check(promise: () => void): void {
    try {
      promise();
    } catch (violation) {
      this.clock.fail(violation);
    }
  }

  /** Late, out of order or twice. Paystack and the phone insist; a supplier tries once, if at all. */
  async #deliverWebhook(request: Request): Promise<Response> {
    const { url, headers } = request;
    const body = await request.text();
    const insists = /paystack|momo/.test(url);
    const deliver = async (): Promise<void> => {
      await this.clock.sleep(this.chance.below(this.strikes("webhook late", 10) ? 60_000 : 200));
      const copy = new Request(url, { method: "POST", headers, body });
      const reply = await this.inWorker(async (shop) => api.fetch(copy, { shop, requestId: "webhook" }));
      if (insists && !reply?.ok) await deliver();
    };
    if (!insists && this.strikes("webhook lost", 8)) return new Response();
    await Promise.all([deliver(), this.strikes("webhook repeated", 8) && deliver()]);
    return new Response();
  }
}
