import { readdirSync, readFileSync } from "node:fs";
import { vi } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { adjustWallet } from "#domain/money/wallet";
import { users } from "#domain/people/accounts";
import { placeOrders } from "#domain/selling/orders";
import { stockShop } from "../../sandbox/demo/opening";
import { succeeded } from "../support/results";
import { World } from "./world";

export const purchaseMs = 2500;
const lookUpMs = 500;

const migrations = readdirSync("migrations").filter((name) => name.endsWith(".sql"));
vi.stubGlobal("MIGRATIONS", migrations.map((name) => readFileSync(`migrations/${name}`, "utf8")).join("\n"));

type PacedShop = Awaited<ReturnType<typeof open>>;

/**
 * Plays a story on the simulation's clock, with no faults, in a shop whose MTN orders go to a slow supplier
 * that never finishes them. A call to D1 takes 30 ms on average.
 */
export async function withPacedShop(
  story: (shop: PacedShop) => Promise<void>,
  name = "datamart",
): Promise<void> {
  const world = new World(1);
  await world.clock.run(async () => story(await open(world, name))).finally(() => world.sqlite.close());
}

async function open(world: World, name: string) {
  const { clock, sandbox, sqlite, runners } = world;
  const supplier = Object.assign(sandbox[name], { holdsDeliveries: true, balancePesewas: 10_000_000 });
  /** `receiver` is set on a purchase, and `inFlight` counts this call and those that it found. */
  const calls: { at: number; inFlight: number; receiver?: string; status?: number }[] = [];
  const timing = { purchaseMs: () => purchaseMs };
  const answer = sandbox.fetch;
  let inFlight = 0;
  sandbox.fetch = async (request) => {
    const isPurchase = /purchase$|new-transaction$/.test(request.url);
    const receiver = isPurchase ? /"(0\d{9})"/.exec(await request.clone().text())[1] : undefined;
    const call = { at: clock.now, inFlight: ++inFlight, receiver, status: undefined };
    calls.push(call);
    const reply = await answer(request);
    call.status = reply.status;
    const ms = isPurchase && reply.ok ? timing.purchaseMs() : lookUpMs;
    await clock.sleep(Math.min(ms, 15_000));
    inFlight--;
    if (ms > 15_000) throw new Error("Timed out.");
    return reply;
  };

  /** As the Worker handles a request that changes something. */
  async function request(work) {
    const value = succeeded(await world.inWorker(work));
    runners.wake(clock.now + 100);
    return value;
  }
  let [people, receivers] = [0, 0];
  async function person(level = "Agent") {
    const id = `user${people++}`;
    const row = { id, level, username: id, email: `${id}@example.com`, phone: `0${590_000_000 + people}` };
    const [user] = await world.inWorker(async (shop) =>
      shop.db
        .insert(users)
        .values({ ...row, passwordHash: "", createdAt: clock.now })
        .returning(),
    );
    if (level !== "Admin") await request((shop) => adjustWallet(shop, admin, { userId: id, amount: 10_000 }));
    return user;
  }
  async function until(holds: () => boolean): Promise<void> {
    for (const deadline = clock.now + 3_600_000; !holds(); await clock.sleep(100))
      if (clock.now > deadline) throw new Error(`Still untrue after an hour: ${holds}`);
  }

  await world.inWorker(stockShop);
  const admin = await person("Admin");
  await request((shop) => setRoute(shop, admin, "MTN", [name]));
  // A new route has every supplier's package list read.
  await until(() => sqlite.rows("select 1 from jobs").length === 0);
  calls.length = 0;
  return {
    world,
    clock,
    admin,
    supplier,
    calls,
    timing,
    request,
    person,
    until,
    purchases: () => calls.filter(({ receiver }) => receiver),
    count: (rows: string): number => sqlite.rows(`select count(*) as n from ${rows}`)[0].n,
    /** Pays for one lot. `sent` gives the time from then until the last of it reached the supplier. */
    async buy(buyer, length = 1) {
      const unsent = new Set(Array.from({ length }, () => `0${241_000_000 + receivers++}`));
      const lines = [...unsent].map((receiver) => ({ network: "MTN", offer: "1GB", receiver }));
      await request((shop) => placeOrders(shop, buyer, { lines }));
      const paidAt = clock.now;
      let lastAt = 0;
      const isSent = () => {
        for (const { receiver, at } of calls) if (unsent.delete(receiver)) lastAt = at;
        return unsent.size === 0;
      };
      return { sent: () => until(isSent).then(() => lastAt - paidAt) };
    },
  };
}
