import {
  type Fetch,
  identifyKey,
  type Service,
  type ServiceDescription,
  type ServiceSettings,
  valuesOf,
} from "#domain/kernel";
import { isSecretSetting } from "#values/secret-setting";
import { telegramService } from "../bot/telegram";
import { withoutEchoes } from "../worker/providers/http";
import { momoService } from "../worker/providers/momo/forwarder";
import { paystackService } from "../worker/providers/paystack/service";
import { emailService } from "../worker/providers/resend";
import { smsService } from "../worker/providers/sms/service";
import { bundlePortalService } from "../worker/providers/suppliers/bundleportal";
import { dataMartService } from "../worker/providers/suppliers/datamart";
import { hubnetService } from "../worker/providers/suppliers/hubnet";
import { supplyService } from "../worker/providers/suppliers/supply";

/** Every outside service, in the order that the command line and the admin show them. */
export const serviceDescriptions: readonly ServiceDescription[] = [
  paystackService,
  dataMartService,
  hubnetService,
  bundlePortalService,
  supplyService,
  smsService,
  emailService,
  telegramService,
  momoService,
];

/** Every service's settings, each with the name of its service's key. */
export const serviceSettings = serviceDescriptions.flatMap(({ settings }) =>
  Object.values(settings).map((setting) => ({ ...setting, keyName: settings.key.name })),
);

/** The services, each with an adapter if it is set up. `settings` must have passed `readSettings`. */
export function connectServices(
  settings: ServiceSettings,
  send: Fetch = (request) => fetch(request),
  now: () => number = () => Date.now(),
): Service[] {
  return serviceDescriptions.map((service) => {
    const keyInUse = identifyKey(service, settings);
    if (!keyInUse) return { ...service, adapter: undefined, keyInUse };
    return {
      ...service,
      adapter: service.connect(
        valuesOf(service, settings),
        withoutEchoes(send, secretsOf(service, settings)),
        now,
      ),
      keyInUse,
    };
  });
}

function secretsOf(service: ServiceDescription, settings: ServiceSettings): string[] {
  return Object.values(service.settings).flatMap(
    ({ name }) => (isSecretSetting(name) && settings[name]) || [],
  );
}
