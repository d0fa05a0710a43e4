import type { Shop } from "#domain/kernel";
import { type Decision, decideTopUp, requestTopUp } from "#domain/money/top-ups";
import type { User } from "#domain/people/accounts";
import { afaLine, type Move, moveOrders, type OrderLine, placeOrders } from "#domain/selling/orders";
import { reportProblem } from "#domain/selling/problems";
import type { Level } from "#values/levels";
import type { DataNetwork } from "#values/networks";
import type { Result } from "#values/result";
import type { Clock } from "./clock";
import type { Dice } from "./dice";
import { exchangeTexts } from "./phone";
import { DEMO_PRICES } from "./prices";
import type { Regulars } from "./regulars";
import type { PastSuppliers } from "./suppliers";

export interface Stage {
  shop: Shop;
  clock: Clock;
  dice: Dice;
  admin: User;
  /** The buyer who has the store. */
  agent: User;
  regulars: Regulars;
  suppliers: PastSuppliers;
  /** Each one's balance is as of their own last purchase or top-up. */
  buyers: User[];
}

const HABITS: Record<Level, { topUpCedis: number; mostAtOnce: number }> = {
  Customer: { topUpCedis: 100, mostAtOnce: 1 },
  Agent: { topUpCedis: 250, mostAtOnce: 3 },
  SuperAgent: { topUpCedis: 500, mostAtOnce: 5 },
  Admin: { topUpCedis: 100, mostAtOnce: 1 },
};

/** MTN has most of the market. */
const MARKET = ["MTN", "MTN", "MTN", "MTN", "Telecel", "AirtelTigo"] as const;
const PREFIXES = { MTN: "024", Telecel: "020", AirtelTigo: "027" };

/** Buys what such a buyer might, topping up first if need be. Gives the orders' references. */
export async function buy(
  stage: Stage,
  buyer: User,
  market: readonly DataNetwork[] = MARKET,
): Promise<string[]> {
  const { shop, dice } = stage;
  const lines = Array.from({ length: 1 + dice.below(HABITS[buyer.level].mostAtOnce) }, (_, place) => {
    const line = anyLine(dice, market);
    return buyer === stage.agent && place === 0 ? { ...line, ...stage.regulars.next(line.network) } : line;
  });
  let placed = await placeOrders(shop, buyer, { lines });
  if (!placed.ok && placed.code === "insufficient_balance") {
    await fund(stage, buyer);
    placed = await placeOrders(shop, buyer, { lines });
  }
  const { orders, balancePesewas } = done(stage, placed);
  buyer.balancePesewas = balancePesewas;
  return orders.map(({ reference }) => reference);
}

export async function registerAfa(stage: Stage, buyer: User): Promise<void> {
  const person = { name: "Demo Farmer", phone: "0240000098", card: "GHA-000000000-0", dob: "1990-01-31" };
  const line = afaLine(stage.shop, {
    offer: "AFA Registration",
    details: { ...person, location: "Techiman" },
  });
  await fund(stage, buyer);
  done(stage, await placeOrders(stage.shop, buyer, { lines: [done(stage, line)] }));
}

export async function complain(stage: Stage, buyer: User, reference: string): Promise<void> {
  done(stage, await reportProblem(stage.shop, buyer, reference, "It says completed, but no data has come."));
}

export async function move(stage: Stage, references: string[], to: Move): Promise<void> {
  const { skipped } = done(stage, await moveOrders(stage.shop, stage.admin, references, to));
  for (const { refusal } of skipped) done(stage, refusal);
}

export async function fund(stage: Stage, buyer: User): Promise<void> {
  const amount = anyTopUp(stage, buyer);
  const reference = await askForTopUp(stage, buyer, amount);
  buyer.balancePesewas = (await decide(stage, reference, { status: "approved" })).balancePesewas;
  await exchangeTexts(stage.suppliers, buyer, { amount, reference });
}

export async function askForTopUp(
  stage: Stage,
  buyer: User,
  amount = anyTopUp(stage, buyer),
): Promise<string> {
  return done(stage, await requestTopUp(stage.shop, buyer, { amount })).reference;
}

export async function decide(stage: Stage, reference: string, decision: Decision): Promise<User> {
  return done(stage, await decideTopUp(stage.suppliers.withWallets, stage.admin, reference, decision)).user;
}

export function usualTopUpPesewas(buyer: User): number {
  return HABITS[buyer.level].topUpCedis * 100;
}

function anyTopUp({ dice }: Stage, buyer: User): number {
  return HABITS[buyer.level].topUpCedis + 50 * dice.below(3);
}

/** The smaller bundles sell most. Receivers have a run of zeros, so that they look made up. */
function anyLine(dice: Dice, market: readonly DataNetwork[]): OrderLine & { network: DataNetwork } {
  const network = dice.pick(market);
  const rows = DEMO_PRICES[network];
  const [offer] = dice.pick(rows.slice(0, Math.ceil(rows.length * 0.7)));
  return { network, offer, receiver: `${PREFIXES[network]}0000${100 + dice.below(900)}` };
}

/** Every action takes a little time. */
export function done<T>({ clock }: Stage, result: Result<T>): T {
  clock.tick();
  return unrefused(result);
}

/** Nothing in this story may be refused. */
export function unrefused<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(`The demo was refused: ${result.message}`);
  return result.value;
}
