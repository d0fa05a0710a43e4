import { type Context, Hono } from "hono";
import { Account, furtherKeys } from "./accounts";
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
import { sandboxValues } from "./settings";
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

type Service<Name extends keyof typeof STAND_INS> = ReturnType<(typeof STAND_INS)[Name]> & {
  faults: FaultSwitch;
};

type Services = {
  /** `accounts` has each further account that has been called, by its name in `furtherKeys`. */
  [Name in keyof typeof STAND_INS]: Service<Name> & { accounts: Partial<Record<string, Service<Name>>> };
};

export interface SandboxOptions {
  url: string;
  shopUrl: string;
  /** The shop began with no demo data, so the front page leads through setting it up. */
  isShopEmpty?: boolean;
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
  const running: StandIn[] = [];
  const services = Object.entries<(around: Surroundings) => StandIn>(STAND_INS).map(([name, create]) => {
    /** Serves one account's stand-in at `/<path>`. */
    function open(into: Hono, path: string, account: Account): StandIn & { faults: FaultSwitch } {
      const faults = new FaultSwitch();
      const callShop = shopCaller(options, faults);
      const standIn = create({ url: `${url}/${path}`, account, faults, inbox, now, callShop });
      if (standIn.api) into.use(`/${name}/api/*`, faults.middleware).route(`/${name}/api`, standIn.api);
      if (standIn.pages) into.route(`/${path}`, standIn.pages);
      running.push(standIn);
      return Object.assign(standIn, { faults });
    }
    // A further account is opened by its first call, since few runs want one.
    const accounts: Record<string, StandIn> = {};
    for (const [label, key] of Object.entries(furtherKeys(name))) {
      const [account, own, path] = [new Account(key), new Hono(), `${name}-${label}`];
      const serve = ({ req }: Context): Response | Promise<Response> => {
        accounts[label] ??= open(own, path, account);
        return own.fetch(req.raw);
      };
      app.use(`/${name}/api/*`, async (c, next) =>
        account.isNamedIn(c.req.raw.headers) ? serve(c) : next(),
      );
      app.all(`/${path}/*`, serve);
    }
    return Object.assign(open(app, name, new Account(sandboxValues(name).key)), { name, accounts });
  });
  app.route("/", frontPage(options, services));
  return {
    ...(Object.fromEntries(services.map((service) => [service.name, service])) as unknown as Services),
    fetch: async (request) => app.fetch(request),
    async tick() {
      await Promise.all(running.map((standIn) => standIn.tick?.()));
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
