import { pickUpWaiting } from "#domain/fulfilment/delivery/dispatch";
import { runDueJobs } from "#domain/kernel/outbox/run-jobs";
import { jobs } from "#domain/kernel/outbox/tables";
import type { Shop } from "#domain/kernel/shop";
import { jobHandlers } from "#domain/registry";
import { dataMart } from "../../worker/providers/suppliers/datamart";
import { createSandbox } from "../sandbox";
import { SANDBOX_SERVICES } from "../settings";

/** Sends the waiting MTN orders to a DataMart that refuses them, which leaves them for an admin. */
export async function playRefusal(shop: Shop): Promise<void> {
  const { url, now } = shop;
  const sandbox = createSandbox({ url, shopUrl: url, now, fetchShop: async () => new Response() });
  sandbox.datamart.faults.set("refuse");
  const { DATAMART_API_KEY: key, DATAMART_WEBHOOK_SECRET: secret } = SANDBOX_SERVICES.datamart.settings;
  const settings = { key, url: `${url}/datamart/api`, webhookSecret: secret, shopSecret: secret };
  const connected: Shop = { ...shop, services: { datamart: dataMart(settings, sandbox.fetch) } };

  await shop.db.delete(jobs);
  await pickUpWaiting(connected);
  await runDueJobs(connected, jobHandlers, "datamart");
}
