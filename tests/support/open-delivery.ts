import { getDeliveryDetails, setRoute } from "#domain/fulfilment/delivery";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { read } from "#domain/kernel";
import { orderNamed, ordersWhere } from "#domain/selling/orders";
import { openShopWithServices } from "./open-services";
import { succeeded } from "./results";

/** What `openDelivery` puts in the buyer's wallet, in pesewas. */
export const funds = 100_000;

type Named = { reference: string };

/** A shop that sends MTN orders to that supplier's stand-in, and a buyer with money. */
export async function openDelivery(name: SupplierName = "datamart") {
  const opened = await openShopWithServices();
  const { shop, admin, sandbox, calls, sql } = opened;
  const buyer = await opened.person("Customer", { cedis: funds / 100 });
  succeeded(await setRoute(shop, admin, "MTN", [name]));
  return {
    ...opened,
    buyer,
    supplier: sandbox[name],
    /** Buys a bundle and runs the jobs that are then due. */
    async send() {
      const order = await opened.buy(buyer);
      await opened.runJobs();
      return order;
    },
    /** The order as it stands now. */
    current: async ({ reference }: Named) =>
      (await read(shop.db, { found: ordersWhere(shop.db, orderNamed(reference)) })).found[0],
    /** Its attempts' states, oldest first. */
    states: async ({ reference }: Named) =>
      succeeded(await getDeliveryDetails(shop, admin, reference))
        .attempts.map(({ state }) => state)
        .reverse(),
    /** The calls that asked the supplier to buy. */
    purchases: () =>
      calls.filter(
        ({ url, body }) =>
          url.includes(`/${name}/`) &&
          (/\/(purchase|buy-\w+|[\w-]+-new-transaction)$/.test(url) || body.includes("place_order")),
      ),
    causes: async () => (await sql("select cause from concerns order by id")).map(({ cause }) => cause),
  };
}
