import type { Services } from "#domain/core/shop";
import type { Fetch } from "../worker/providers/http";
import { paystack } from "../worker/providers/paystack";
import type { Settings } from "./env";
import { messageServices } from "./message-services";

/** An adapter for each outside service whose key is set. */
export function connectServices(settings: Settings, fetch: Fetch): Services {
  return {
    ...messageServices(settings, fetch),
    ...(settings.PAYSTACK_SECRET_KEY && {
      paystack: paystack({ key: settings.PAYSTACK_SECRET_KEY, url: settings.PAYSTACK_API_URL }, fetch),
    }),
  };
}
