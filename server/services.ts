import type { Services } from "#domain/kernel/shop";
import { telegram } from "../bot/telegram";
import type { Fetch } from "../worker/providers/http";
import { smsForwarder } from "../worker/providers/momo/forwarder";
import { paystack } from "../worker/providers/paystack";
import { dataMart } from "../worker/providers/suppliers/datamart";
import { hubnet } from "../worker/providers/suppliers/hubnet";
import { supplyService } from "../worker/providers/suppliers/supply";
import type { Settings } from "./env";
import { messageServices } from "./message-services";

/** An adapter for each outside service whose key is set. */
export function connectServices(settings: Settings, fetch: Fetch): Services {
  return {
    ...connectSuppliers(settings, fetch),
    ...messageServices(settings, fetch),
    ...(settings.MOMO_SMS_SECRET && { momo: smsForwarder(settings.MOMO_SMS_SECRET) }),
    ...(settings.TELEGRAM_BOT_TOKEN && {
      telegram: telegram(
        {
          token: settings.TELEGRAM_BOT_TOKEN,
          url: settings.TELEGRAM_API_URL,
          webhookSecret: settings.TELEGRAM_WEBHOOK_SECRET,
          chatUrl: settings.TELEGRAM_CHAT_URL,
        },
        fetch,
      ),
    }),
    ...(settings.PAYSTACK_SECRET_KEY && {
      paystack: paystack({ key: settings.PAYSTACK_SECRET_KEY, url: settings.PAYSTACK_API_URL }, fetch),
    }),
  };
}

function connectSuppliers(settings: Settings, fetch: Fetch): Services {
  const { DATAMART_API_KEY, HUBNET_API_KEY, SUPPLY_API_URL } = settings;
  const services: Services = {};
  if (DATAMART_API_KEY) {
    const { DATAMART_API_URL: url, DATAMART_WEBHOOK_SECRET: webhookSecret, DATA_KEY: shopSecret } = settings;
    services.datamart = dataMart({ key: DATAMART_API_KEY, url, webhookSecret, shopSecret }, fetch);
  }
  if (HUBNET_API_KEY) {
    const { HUBNET_API_URL: url, SHOP_URL: shopUrl } = settings;
    services.hubnet = hubnet({ key: HUBNET_API_KEY, url, shopUrl }, fetch);
  }
  if (SUPPLY_API_URL)
    services.supply = supplyService({ url: SUPPLY_API_URL, key: settings.SUPPLY_API_KEY }, fetch);
  return services;
}
