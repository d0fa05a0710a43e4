import { pickUpWaiting } from "#domain/fulfilment/delivery";
import { LocalLanes } from "#domain/fulfilment/pace";
import type { Shop } from "#domain/kernel";
import { jobHandlers } from "#domain/registry";
import { jobs } from "#tables/kernel/outbox";
import { connectServices } from "../../server/services";
import { createSandbox } from "../sandbox";
import { sandboxValues } from "../settings";

/** Sends the waiting MTN orders to a DataMart that refuses them, which leaves them for an admin. */
export async function playRefusal(shop: Shop): Promise<void> {
  const { url, now } = shop;
  const sandbox = createSandbox({ url, shopUrl: url, now, fetchShop: async () => new Response() });
  sandbox.datamart.faults.set("refuse");
  const { key } = sandboxValues("datamart");
  const settings = { DATAMART_API_KEY: key, DATAMART_API_URL: `${url}/datamart/api`, DATA_KEY: key };
  const connected: Shop = { ...shop, services: connectServices(settings, sandbox.fetch) };

  await shop.db.delete(jobs);
  await pickUpWaiting(connected);
  await new LocalLanes(jobHandlers).run(connected, "datamart");
}
