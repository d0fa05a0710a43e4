import { sweepDeliveryTimes } from "#domain/fulfilment/delivery-times";
import { only } from "#values/assert";
import { dayMs, hourMs, minuteMs, nextMidnight } from "#values/dates";
import { dataNetworks } from "#values/networks";
import { DEMO_ACCOUNTS } from "./accounts";
import { lookAfterPeople } from "./people";
import { cashOut, enterBalances } from "./phone";
import { PastStore } from "./store";
import {
  askForTopUp,
  buy,
  complain,
  decide,
  fund,
  move,
  registerAfa,
  type Stage,
  usualTopUpPesewas,
} from "./trade";

export const HISTORY_DAYS = 21;

/** The last of the buyers is a Super Agent who bought every other day until then, and has gone quiet. */
const QUIET_DAYS = 9;

/** More than the clock ticks in either part of today, so that nothing is dated in the future. */
const TICKS_A_PART = 35;

/** Some weeks of trade up to `now`, ending with work that waits for the admin. */
export async function playHistory(stage: Stage, now: number): Promise<void> {
  const { clock, dice, suppliers, admin } = stage;
  const midnight = nextMidnight(now) - dayMs;
  const closeDay = async (daysAgo: number): Promise<void> => {
    clock.set(midnight - (daysAgo - 1) * dayMs - 5 * minuteMs, 0);
    await suppliers.readBalances(admin);
  };
  await closeDay(HISTORY_DAYS + 1);
  await enterBalances(suppliers, admin);
  const store = new PastStore(stage);
  await store.open();
  for (let daysAgo = HISTORY_DAYS; daysAgo > 0; daysAgo--) {
    const opensAt = midnight - daysAgo * dayMs + 7 * hourMs + dice.below(12 * hourMs);
    clock.set(opensAt, 2 * minuteMs + dice.below(4 * minuteMs));
    await playDay(stage, store, daysAgo);
    if (daysAgo % 7 === 0) suppliers.fund();
    if (daysAgo % 7 === 2) await cashOut(suppliers);
    await closeDay(daysAgo);
  }
  // Today's delivery takes a minute more.
  const longestStepMs = Math.floor(Math.max(0, now - minuteMs - midnight) / (2 * TICKS_A_PART));
  const stepMs = Math.min(2 * minuteMs, longestStepMs);
  clock.set(now - minuteMs - 2 * TICKS_A_PART * stepMs, stepMs);
  await playTodaysDeliveries(stage, store);
  // It has only just come in, or its network would read as delayed.
  const lastStepMs = Math.min(2000, longestStepMs);
  clock.set(now - TICKS_A_PART * lastStepMs, lastStepMs);
  await playWaitingWork(stage, store);
  await cashOut(suppliers);
  // Or the phone would seem to have been silent since its last text.
  await enterBalances(suppliers, admin);
  await lookAfterPeople(stage);
  await sweepDeliveryTimes(suppliers.shop);
}

async function playDay(stage: Stage, store: PastStore, daysAgo: number): Promise<void> {
  const { buyers, dice } = stage;
  const guests = await store.playDay(daysAgo);
  const references: string[] = [];
  // The sign-in accounts come first among the buyers, and one of them buys every day.
  const regulars = [dice.pick(buyers.slice(0, DEMO_ACCOUNTS.length - 1)), dice.pick(buyers.slice(0, -1))];
  const fading = daysAgo >= QUIET_DAYS && daysAgo % 2 === 1 ? buyers.slice(-1) : [];
  for (const buyer of [...regulars, ...fading]) {
    references.push(...(await buy(stage, buyer)));
  }
  if (daysAgo % 4 === 0) {
    const reason = dice.pick(["The number is not on this network.", "The network could not deliver it."]);
    await move(stage, references.splice(dice.below(references.length), 1), { status: "rejected", reason });
  }
  // Now and then DataMart refuses an order, which goes to its backup.
  if (daysAgo % 5 === 0) stage.suppliers.sandbox.datamart.faults.set("refuse", 1);
  await deliver(stage, [...guests, ...references], minuteMs + dice.below(3 * minuteMs));
  stage.suppliers.sandbox.datamart.faults.clear();
  if (daysAgo === 1) await playMismatches(stage);
  if (daysAgo % 9 === 0) {
    const reference = await askForTopUp(stage, dice.pick(buyers));
    await decide(stage, reference, { status: "declined", reason: "No payment with this reference arrived." });
  }
}

/** What the owner finds on closing the day: a top-up that has no text, and a payment that has no top-up. */
async function playMismatches(stage: Stage): Promise<void> {
  const payer = only(
    stage.buyers.filter(({ username }) => username === "demo-esi"),
    "a customer",
  );
  await fund(stage, payer);
  await decide(stage, await askForTopUp(stage, payer, 80), { status: "approved" });
  await stage.suppliers.sandbox.momo.receive({ amount: 35, reference: "data" });
}

/** Three on each network, which is enough for it to show a usual delivery time. */
async function playTodaysDeliveries(stage: Stage, store: PastStore): Promise<void> {
  const signIns = stage.buyers.slice(0, DEMO_ACCOUNTS.length - 1);
  const done: string[] = [];
  for (const network of dataNetworks) {
    for (const buyer of signIns) done.push(...(await buy(stage, buyer, [network])));
  }
  done.push(await store.sell("MTN", "5GB", "0240000054"));
  await deliver(stage, done, minuteMs);
  stage.suppliers.fund();
  await stage.suppliers.readBalances(stage.admin);
  // The Customer bought first.
  await complain(stage, only(signIns.slice(0, 1), "the Customer"), only(done.slice(0, 1), "their order"));
}

async function playWaitingWork(stage: Stage, store: PastStore): Promise<void> {
  const signIns = stage.buyers.slice(0, DEMO_ACCOUNTS.length - 1);
  const others = stage.buyers.slice(signIns.length);
  // What is left open has no supplier, so nothing is sent or looks stuck.
  const byHand = ["Telecel"] as const;
  await move(stage, await buy(stage, stage.dice.pick(signIns), byHand), { status: "processing" });
  for (const buyer of others.slice(2, 5)) await buy(stage, buyer, byHand);
  await store.sell("Telecel", "10GB", "0200000053");
  for (const buyer of others.slice(3, 4)) await registerAfa(stage, buyer);
  // The one exception, which its suppliers refuse.
  for (const buyer of others.slice(1, 2)) await buy(stage, buyer, ["MTN"]);
  await stage.suppliers.refuseWaiting();

  for (const buyer of signIns) {
    if (buyer.balancePesewas < usualTopUpPesewas(buyer)) await fund(stage, buyer);
  }
  for (const buyer of others.slice(0, 2)) await askForTopUp(stage, buyer);
}

/** Suppliers deliver what is on their routes, and the admin delivers the rest. */
async function deliver(stage: Stage, references: string[], afterMs: number): Promise<void> {
  const byHand = await stage.suppliers.deliver(references, afterMs);
  if (byHand.length === 0) return;
  await move(stage, byHand, { status: "processing" });
  await move(stage, byHand, { status: "completed" });
}
