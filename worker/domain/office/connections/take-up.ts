import { tryNewKey } from "#domain/fulfilment/delivery";
import { supplierPort } from "#domain/fulfilment/suppliers";
import type { ServiceDescription, Shop, Write } from "#domain/kernel";
import { defineJob, done, handle, jobWrites } from "#domain/kernel/outbox";
import { setUpBot, telegramPort } from "#domain/messaging/telegram";

/** A runner that starts work reads the connections again if its copy is older than this. */
export const takeUpAfterMs = 2000;

/** The payload is the service's name. */
const takeUpJob = defineJob("take_up_connection", { lane: (service) => service, afterMs: takeUpAfterMs });

export function takeUpWrites(shop: Shop, { name, port }: ServiceDescription): Write[] {
  return port === supplierPort || port === telegramPort ? jobWrites(shop, takeUpJob, [name]) : [];
}

/** Starts at once what was waiting for a good key. The sweep and the probes would come to it later. */
export const takeUpConnection = handle(takeUpJob, async (shop, name) => {
  const service = shop.services.find((one) => one.name === name && one.adapter);
  if (service?.port === supplierPort) await tryNewKey(shop, name);
  if (service?.port === telegramPort) await setUpBot(shop);
  return done;
});
