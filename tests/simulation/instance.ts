import { drizzle } from "drizzle-orm/d1";
import type { Shop } from "#domain/kernel";
import { registry } from "#domain/registry";
import { withSandbox } from "../../sandbox/settings";
import { readSettings } from "../../server/env";
import { connectServices } from "../../server/services";
import { hashPasswordsAtOnce, plainVault } from "./crypto";
import { asD1, type Statement } from "./database";
import type { World } from "./world";

export const sandboxUrl = "https://sandbox.test";
export const shopUrl = "https://shop.test";

const moneyServices = Object.entries(withSandbox(sandboxUrl)).filter(([name]) =>
  /^(PAYSTACK|DATAMART|HUBNET|BUNDLEPORTAL|MOMO)_/.test(name),
);
const settings = readSettings({
  ...Object.fromEntries(moneyServices),
  SHOP_URL: shopUrl,
  DATA_KEY: "a key for tests, which protects nothing",
});
const vault = plainVault(settings.DATA_KEY);
hashPasswordsAtOnce();
const ignore = async (): Promise<void> => {};
/** As long as an adapter waits. */
const timeoutMs = 15_000;
/** Long enough for a supplier to be marked down, and for its other orders to go to a backup. */
export const longestLagMs = 120_000;

/** A running copy of the shop's code: the Worker, a wallet's object or a runner. It can die at any await. */
export class Instance {
  readonly shop: Shop;
  #isDead = false;
  readonly #callers = new Set<(error: Error) => void>();

  constructor(private readonly world: World) {
    this.shop = {
      db: drizzle(asD1((statements) => this.#query(statements))),
      now: () => world.clock.now,
      sleep: (ms) => world.clock.sleep(ms),
      waitAtMost: (ms, work) => Promise.race([work, world.clock.sleep(ms)]),
      random: world.chance.bytes,
      vault,
      registry,
      wallets: {
        run: async (userId, command) => {
          await this.#travel();
          const result = await world.wallets.run(userId, structuredClone(command));
          await this.#travel();
          if (world.strikes("wallet's reply lost", 60)) throw new Error("Network connection lost.");
          return result;
        },
      },
      live: { tellUser: ignore, tellEveryone: ignore, tellAdmins: ignore, closeSessions: ignore },
      url: shopUrl,
      services: connectServices(
        settings,
        (request) => this.#fetch(request),
        () => world.clock.now,
      ),
      connector: { secrets: () => settings, fetch: (request) => this.#fetch(request), reload: ignore },
      wakeRunners: ignore,
    };
  }

  run<T>(work: (shop: Shop) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#callers.add(reject);
      work(this.shop)
        .then(resolve, reject)
        .finally(() => this.#callers.delete(reject));
    });
  }

  /** Its callers get an error, and its work stops where it is, with no `catch` or `finally` run. */
  kill(): void {
    this.#isDead = true;
    for (const reject of this.#callers) reject(new Error("Killed by the simulation."));
  }

  async #travel(): Promise<void> {
    const { chance, clock } = this.world;
    await clock.sleep(1 + chance.below(this.world.strikes("slow hop", 150) ? 3000 : 30));
    if (this.#isDead) await new Promise(() => {});
  }

  async #query(statements: Statement[]) {
    const { world } = this;
    // `withRetries` tries again after the first and gives up after the second.
    const lost = () =>
      new Error(world.chance.pick(["D1_ERROR: Network connection lost.", "D1_ERROR: D1 DB is overloaded."]));
    await this.#travel();
    if (world.strikes("D1 fails before commit", 80)) throw lost();
    const answers = world.transaction(statements);
    await this.#travel();
    if (world.strikes("D1 fails after commit", 80)) throw lost();
    return answers;
  }

  async #fetch(request: Request): Promise<Response> {
    const { world } = this;
    const { chance, clock, sandbox } = world;
    await this.#travel();
    if (world.strikes("provider never reached", 40)) throw new Error("Connection refused.");
    const { faults, isDown, isLagging } = sandbox[new URL(request.url).pathname.split("/")[1]];
    if (isDown) return new Response("Service Unavailable", { status: 503 });
    if (isLagging || world.strikes("provider stalls", 60)) {
      // It may act after the shop has stopped waiting.
      const lagMs = chance.below(isLagging ? longestLagMs : timeoutMs + 8000);
      clock.detach(clock.sleep(lagMs).then(() => world.answerLate(request)));
      await clock.sleep(timeoutMs);
      await this.#travel();
      throw new Error("Timed out.");
    }
    const fault = chance.pick(["drop", "garble", "down", "refuse"]);
    if (world.strikes(`provider fault: ${fault}`, 8)) faults.set(fault, 1);
    const response = await world.callService(request);
    await this.#travel();
    // These calls move money, and are too few for the faults above to reach often.
    const call =
      request.method === "POST" && /\/paystack\/.*\/(charge|refund|transfer)$/.exec(request.url)?.[1];
    if (call && world.strikes(`Paystack's reply to a ${call} lost`, 6)) throw new Error("Connection reset.");
    return response;
  }
}
