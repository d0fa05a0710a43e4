import { setMomoLimits, startBalanceChain } from "#domain/money/top-ups";
import { recountBooks } from "#domain/office/books";
import { users } from "#domain/people/accounts";
import { setStoreRules } from "#domain/selling/stores";
import type { LoggedError } from "#internal/kernel/log/redact";
import { chooseSuppliers, stockShop } from "../../sandbox/demo/opening";
import { passwordHash } from "../support/password";
import { startBackground } from "./background";
import { longestLagMs } from "./instance";
import { checkBundles, checkCharges } from "./model/bundles";
import { countCases } from "./model/cases";
import { checkAcknowledged, checkMoney, checkOwedToGuests } from "./model/money";
import { must, Violation } from "./model/violation";
import { offerMs, workLeft } from "./model/work-left";
import { buy, buyLot, rush } from "./stories/buying";
import { minPayoutPesewas, withdraw } from "./stories/earnings";
import { buyAsGuest } from "./stories/guests";
import { attend, reject, workBatch } from "./stories/handling";
import { adjust, payByCard, payByMobileMoney, runUpDebt } from "./stories/paying";
import { troublePaystack } from "./stories/paystack";
import { payByPrompt } from "./stories/prompts";
import { changeHold, changeStorePrices, openStore, suspend } from "./stories/stores";
import { changePrice, changeRoute, failSupplier, loseUpstream } from "./stories/supplying";
import { World } from "./world";

export interface Outcome {
  operations: number;
  counts: Record<string, number>;
  digest: string;
  /** The promise that was broken, or the error that no fault explains. */
  failure?: string;
}

const weights: [story: (world: World) => Promise<void>, weight: number][] = [
  [buy, 20],
  [rush, 8],
  [buyLot, 4],
  [adjust, 10],
  [runUpDebt, 3],
  [payByCard, 8],
  [payByMobileMoney, 8],
  [reject, 4],
  [workBatch, 3],
  [attend, 2],
  [failSupplier, 1],
  [loseUpstream, 1],
  [changeRoute, 1],
  [changePrice, 1],
  [buyAsGuest, 18],
  [payByPrompt, 2],
  [withdraw, 5],
  [changeStorePrices, 2],
  [suspend, 1],
  [changeHold, 1],
  [troublePaystack, 2],
];
const stories = weights.flatMap(([story, weight]) => Array(weight).fill(story));
const buyerCount = 24;
/** Few, so that each earns enough to withdraw. */
const storeCount = 3;
const operationsBetweenChecks = 200;
/** A job that keeps failing gives up after an hour and a half. */
const maxDrainMinutes = 180;

/** Trades under faults until that many operations have begun, then stops the faults and drains. */
export async function simulate(seed: number, operations: number): Promise<Outcome> {
  const world = new World(seed);
  const logError = console.error;
  // The shop logs the errors that it survives, and a bug among them must not pass.
  console.error = (line: string) => {
    const logged: LoggedError = JSON.parse(line).error;
    // One with no stack is a service's refusal, which was never thrown.
    if (logged.stack) world.judge(revive(logged));
  };
  const failure = await world.clock
    .run(async () => {
      await open(world);
      await trade(world, operations);
      await drain(world);
      checkOwedToGuests(world);
      await letOffersEnd(world);
      await drain(world);
      checkAcknowledged(world);
      checkBundles(world, true);
      checkCharges(world);
      countCases(world);
      checkMoney(world);
      const books = await world.inWorker(recountBooks);
      must(books?.balanced, "The shop's own check of its books agrees", books);
    })
    .catch((error) => (error instanceof Violation ? error.message : `${error.stack}\n${error.cause ?? ""}`));
  console.error = logError;
  world.sqlite.close();
  const digest = world.trace.digest("hex").slice(0, 16);
  return { operations: world.operations, counts: world.counts, digest, failure };
}

async function open(world: World): Promise<void> {
  await world.inWorker(async (shop) => {
    await stockShop(shop);
    await chooseSuppliers(shop);
    for (let place = 0; place < buyerCount + 2; place++) {
      const levels = ["Agent", "SuperAgent", ...(world.buyers.length < storeCount ? [] : ["Customer"])];
      const level = place < 2 ? "Admin" : world.chance.pick(levels);
      const id = `user${place}`;
      const details = { username: id, email: `${id}@example.com`, phone: `0${590_000_000 + place}` };
      const row = { id, level, ...details, passwordHash, createdAt: shop.now() };
      const [user] = await shop.db.insert(users).values(row).returning();
      (level === "Admin" ? world.admins : world.buyers).push(user);
    }
    const [admin] = world.admins;
    await setStoreRules(shop, admin, { holdHours: 0.002, minPayout: minPayoutPesewas / 100 });
    await setMomoLimits(shop, admin, { perPayment: "500", perDay: "3000", silentHours: "0" });
    for (const [account, pesewas] of Object.entries(world.sandbox.momo.balances)) {
      await startBalanceChain(shop, admin, { account, balance: pesewas / 100 });
    }
  });
  for (const agent of world.buyers.slice(0, storeCount)) await openStore(world, agent);
  // Little enough that a supplier runs out.
  for (const book of world.suppliers) book.balancePesewas = 30_000;
  startBackground(world);
}

async function trade(world: World, operations: number): Promise<void> {
  const { chance, clock } = world;
  const begun: Promise<void>[] = [];
  world.hasFaults = true;
  for (let checkAt = operationsBetweenChecks; world.operations < operations; ) {
    const story = chance.pick(stories)(world);
    begun.push(story);
    clock.detach(story);
    await clock.sleep(chance.below(chance.oneIn(4) ? 5000 : 200));
    if (world.operations < checkAt) continue;
    checkAt += operationsBetweenChecks;
    checkAcknowledged(world);
    checkBundles(world, false);
  }
  // Refunds and payouts come late in their stories.
  await Promise.race([Promise.all(begun), clock.sleep(60_000)]);
  await stopFaults(world, begun);
}

/** Guests who chose nothing are refunded, and paid transfers are looked up again, under faults. */
async function letOffersEnd(world: World): Promise<void> {
  world.clock.skip(offerMs);
  world.hasFaults = true;
  await world.clock.sleep(70_000);
  await stopFaults(world, []);
}

async function stopFaults(world: World, begun: Promise<void>[]): Promise<void> {
  world.hasFaults = false;
  for (const { faults } of [...world.suppliers, world.sandbox.paystack]) faults.clear();
  await Promise.all(begun);
  await world.clock.sleep(longestLagMs);
}

async function drain(world: World): Promise<void> {
  for (let minutes = 0; minutes < maxDrainMinutes; minutes++) {
    await attend(world, 1);
    // A batch takes only the orders that no supplier is going to be sent.
    const waiting =
      "select distinct network from orders where status in ('pending', 'processing') and holder_kind is null";
    for (const { network } of world.sqlite.rows(waiting)) await workBatch(world, network);
    // Longer than any webhook is late.
    await world.clock.sleep(61_000);
    if (workLeft(world).length === 0) return;
  }
  must(false, "All work drains once faults stop", workLeft(world).slice(0, 5));
}

function revive({ name, message, stack = [], causes = [] }: LoggedError): Error {
  const inner = causes.map(revive);
  if (name === "AggregateError") return new AggregateError(inner, message);
  return Object.assign(new Error(message, { cause: inner[0] }), { stack: [message, ...stack].join("\n") });
}
