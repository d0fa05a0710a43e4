import { eq, sql } from "drizzle-orm";
import { expect } from "vitest";
import { commit, insertRows, newReference, type Shop } from "#domain/kernel";
import { runDueJobs } from "#domain/kernel/outbox";
import {
  announceEarnings,
  moveToWallet,
  releaseCommissions,
  releaseDue,
  reverseCommission,
  sweepCommissions,
} from "#domain/money/earnings";
import { ledgerWrites } from "#domain/money/wallet";
import { guestAccountWrites, type User, userById } from "#domain/people/accounts";
import { moveOrder, newLot, orders, refundOrder } from "#domain/selling/orders";
import { payments } from "#tables/selling/checkout";
import { dayMs, hourMs } from "#values/dates";
import { guestAccountId } from "#values/guests";
import { openShop } from "./open-shop";
import { succeeded } from "./results";

type Opened = { shop: Shop; admin: User };

/** Store sales of MTN 1GB, paid for with no gateway, that each earn the agent `cedis`. Returns their references. */
export async function sellInStore(
  { shop }: Opened,
  agent: User,
  cedis: number,
  count = 1,
): Promise<string[]> {
  const commissionPesewas = Math.round(cedis * 100);
  const line = {
    network: "MTN" as const,
    offer: "1GB",
    sizeMb: 1000,
    receiver: "0240000099",
    payerPhone: "0240000099",
    costPesewas: 400,
    pricePesewas: 450 + commissionPesewas,
    storeId: agent.id,
    commissionPesewas,
  };
  const { guests } = await commit(shop.db, guestAccountWrites(shop), {
    guests: userById(shop.db, guestAccountId),
  });
  const { transfers, writes, receipt } = newLot(shop, guests[0], Array(count).fill(line));
  const paid = Array.from({ length: count }, () => newReference(shop.random));
  const postings = [
    ...paid.map((cause) => ({
      kind: "card_payment" as const,
      cause,
      amountPesewas: line.pricePesewas,
      memo: "",
    })),
    ...transfers,
  ].map((transfer) => ({ ...transfer, actorId: null }));
  const { placed } = await commit(shop.db, [...ledgerWrites(shop, guestAccountId, postings), ...writes], {
    placed: shop.db.select({ reference: orders.reference }).from(orders).where(eq(orders.lot, receipt.lot)),
  });
  const rows = paid.map((reference, place) => ({
    reference,
    userId: guestAccountId,
    key: reference,
    fingerprint: "",
    purpose: "order" as const,
    description: "MTN 1GB for 0240000099",
    pricePesewas: line.pricePesewas,
    feePesewas: 0,
    authorizationUrl: "",
    accessCode: "",
    status: "paid" as const,
    progress: "paid" as const,
    chargedAmount: line.pricePesewas,
    chargedCurrency: "GHS",
    creditedPesewas: line.pricePesewas,
    orderReference: placed[place].reference,
    createdAt: shop.now(),
  }));
  await commit(shop.db, insertRows(payments, rows));
  return placed.map(({ reference }) => reference);
}

export async function deliver({ shop, admin }: Opened, reference: string): Promise<void> {
  succeeded(await moveOrder(shop, admin, reference, { status: "processing" }));
  succeeded(await moveOrder(shop, admin, reference, { status: "completed" }));
}

/** Makes `cedis` available to the agent, from one delivered sale whose hold is over. Returns the order's reference. */
export async function giveEarnings(opened: Opened, agent: User, cedis: number): Promise<string> {
  const { shop } = opened;
  const [reference] = await sellInStore(opened, agent, cedis);
  await deliver(opened, reference);
  // Real objects run on the real clock, which a test cannot move.
  await commit(shop.db, [
    sql`update commissions set delivered_at = delivered_at - ${365 * dayMs} where order_reference = ${reference}`,
  ]);
  await releaseDue(shop, agent.id);
  return reference;
}

/** A shop with one agent. No job runs until the test says so. */
export async function openEarnings(options: Parameters<typeof openShop>[0] = {}) {
  const opened = await openShop(options);
  const { shop, admin, clock } = opened;
  const agent = await opened.person("Agent");
  // A session ends at midnight, and holds last longer.
  await opened.sql("update sessions set expires_at = expires_at + ?", 30 * dayMs);
  const handlers = [releaseCommissions, reverseCommission, announceEarnings];

  /** Runs the jobs of earnings, and drops the others. */
  async function runJobs(): Promise<void> {
    const kinds = JSON.stringify(handlers.map(({ type }) => type.kind));
    await opened.sql("delete from jobs where kind not in (select value from json_each(?))", kinds);
    while ((await runDueJobs(shop, handlers, "shop")) > 0);
  }

  return {
    ...opened,
    agent,
    runJobs,
    sell: async (cedis: number) => (await sellInStore(opened, agent, cedis))[0],
    deliver: (reference: string) => deliver(opened, reference),
    earn: (cedis: number) => giveEarnings(opened, agent, cedis),
    move: (amount: number) => moveToWallet(shop, agent, { amount }),
    refund: async (reference: string) =>
      succeeded(await refundOrder(shop, admin, reference, { reason: "It never came" })),
    /** Moves the clock, and then sweeps. */
    async passHours(hours: number): Promise<void> {
      clock.now += hours * hourMs;
      await sweepCommissions(shop);
      await runJobs();
    },
    /** In cedis, as the API gives them. */
    async expectEarnings(expected: { pending?: number; available?: number; debt?: number }): Promise<void> {
      expect((await agent.api.get("/earnings")).body).toEqual({
        pending: 0,
        available: 0,
        debt: 0,
        ...expected,
      });
      await opened.expectBalancedBooks();
    },
  };
}
