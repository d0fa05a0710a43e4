import { Hono } from "hono";
import { FaultSwitch } from "./faults";
import { frontPage } from "./front-page";
import { Inbox } from "./inbox";
import { bundlePortalStandIn } from "./services/bundleportal";
import { dataMartStandIn } from "./services/datamart";
import { emailStandIn } from "./services/email";
import { hubnetStandIn } from "./services/hubnet";
import { momoStandIn } from "./services/momo";
import { paystackStandIn } from "./services/paystack/stand-in";
import { smsStandIn } from "./services/sms";
import { supplyStandIn } from "./services/supply";
import { telegramStandIn } from "./services/telegram";
import type { StandIn, Surroundings } from "./stand-in";

/** Each under the name of the service that it stands in for. */
const STAND_INS = {
  datamart: dataMartStandIn,
  hubnet: hubnetStandIn,
  bundleportal: bundlePortalStandIn,
  supply: supplyStandIn,
  sms: smsStandIn,
  email: emailStandIn,
  paystack: paystackStandIn,
  telegram: telegramStandIn,
  momo: momoStandIn,
};

type Services = {
  [Name in keyof typeof STAND_INS]: ReturnType<(typeof STAND_INS)[Name]> & { faults: FaultSwitch };
};

export interface SandboxOptions {
  url: string;
  shopUrl: string;
  now(): number;
  fetchShop(request: Request): Promise<Response>;
}

export type Sandbox = Services & {
  fetch(request: Request): Promise<Response>;
  tick(): Promise<void>;
};

/** Every stand-in behind one address. It runs as a Worker under `npm start`, and inside the tests. */
export function createSandbox(options: SandboxOptions): Sandbox {
  const { url, now } = options;
  const app = new Hono();
  const inbox = new Inbox();
  const services = Object.entries<(around: Surroundings) => StandIn>(STAND_INS).map(([name, create]) => {
    const faults = new FaultSwitch();
    const standIn = create({
      url: `${url}/${name}`,
      faults,
      inbox,
      now,
      callShop: shopCaller(options, faults),
    });
    if (standIn.api) app.use(`/${name}/api/*`, faults.middleware).route(`/${name}/api`, standIn.api);
    if (standIn.pages) app.route(`/${name}`, standIn.pages);
    return Object.assign(standIn, { name, faults });
  });
  app.route("/", frontPage(options.shopUrl, services));
  return {
    ...(Object.fromEntries(services.map((service) => [service.name, service])) as unknown as Services),
    fetch: async (request) => app.fetch(request),
    async tick() {
      await Promise.all(services.map((service) => service.tick?.()));
    },
  };
}

function shopCaller({ shopUrl, fetchShop }: SandboxOptions, faults: FaultSwitch): Surroundings["callShop"] {
  return async (url, { headers, body }) => {
    // A stand-in calls nothing but the shop, whatever address it was given.
    const { pathname, search } = new URL(url, shopUrl);
    const init = { method: "POST", headers: { "Content-Type": "application/json", ...headers }, body };
    const post = (): Promise<number> =>
      fetchShop(new Request(`${shopUrl}${pathname}${search}`, init)).then(
        (response) => response.arrayBuffer().then(() => response.status),
        () => 0,
      );
    const [status] = await Promise.all([post(), faults.strikes("repeat") && post()]);
    return status;
  };
}
