import { drizzle } from "drizzle-orm/d1";
import { createVault } from "#domain/kernel";
import { jobs } from "#tables/kernel/outbox";
import { guestRefunds } from "#tables/selling/checkout/guest-refunds";
import { dayMs } from "#values/dates";
import { localShop } from "../../server/local-shop";
import { Clock } from "./clock";
import { seededDice } from "./dice";
import { HISTORY_DAYS, playHistory } from "./history";
import { chooseSuppliers, linkChats, openAccounts, stockShop } from "./opening";
import { Regulars } from "./regulars";
import { PastSuppliers } from "./suppliers";

/**
 * Fills an empty shop on `POST /accounts` or `POST /history`. It is a Worker of its own because
 * D1 is slow to reach from Node, and so that none of it is in the Worker that is deployed.
 */
export default {
  async fetch(request: Request, env: { DB: D1Database; DATA_KEY: string }): Promise<Response> {
    const withHistory = new URL(request.url).pathname === "/history";
    const today = Date.now();
    const clock = new Clock(today - (HISTORY_DAYS + 1) * dayMs);
    const dice = seededDice("demo");
    const shop = localShop({
      db: drizzle(env.DB),
      now: () => clock.now,
      random: dice.bytes,
      vault: createVault(env.DATA_KEY),
      url: "http://127.0.0.1",
    });

    await stockShop(shop);
    const people = await openAccounts(shop, withHistory);
    if (withHistory) {
      await chooseSuppliers(shop);
      const suppliers = new PastSuppliers(shop, clock, env.DATA_KEY);
      await suppliers.readPackageLists(people.admin, today);
      await playHistory({ shop, clock, dice, suppliers, regulars: new Regulars(), ...people }, today);
      await suppliers.forgetBalances();
      await linkChats(shop, [people.admin, ...people.buyers]);
    }
    // None of this happened, so no supplier may be called and no message sent.
    await shop.db.delete(jobs);
    // Nor does any Paystack have the guests' payments, so a refund that is on offer must not start by itself.
    await shop.db.update(guestRefunds).set({ nextCheckAt: null });
    return new Response("Filled");
  },
};
