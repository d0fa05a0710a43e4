import { sql } from "drizzle-orm";
import { commit, newReference, type Shop } from "#domain/kernel";
import { releaseDue } from "#domain/money/earnings";
import { ledgerWrites } from "#domain/money/wallet";
import { guestAccountWrites, type User, userById } from "#domain/people/accounts";
import { moveOrder, newLot } from "#domain/selling/orders";
import { dayMs } from "#values/dates";
import { guestAccountId } from "#values/guests";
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
  const paid = { ...transfers[0], kind: "credit" as const, cause: newReference(shop.random) };
  const postings = [paid, ...transfers].map((transfer) => ({ ...transfer, actorId: null }));
  await commit(shop.db, [...ledgerWrites(shop, guestAccountId, postings), ...writes]);
  const placed = await shop.db.all<{ reference: string }>(
    sql`select reference from orders where lot = ${receipt.lot} order by id`,
  );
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
