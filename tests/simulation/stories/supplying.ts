import { setRoute } from "#domain/fulfilment/delivery";
import { DEMO_PRICES } from "../../../sandbox/demo/prices";
import { supplierNames, type World } from "../world";

/** Each way in which a supplier fails for a while, as the switches of its stand-in. */
const troubles: Record<string, object> = {
  "answers 503": { isDown: true },
  "answers late": { isLagging: true },
  "fails purchases and passes probes": { failsPurchases: true },
  "limits its rate": { callsAMinute: 10 },
};
const ownTroubles: Record<string, Record<string, object>> = {
  datamart: {
    "loses bundles upstream": { upstreamTimesOut: true },
    "cannot reach its upstream": { upstreamFails: true },
    "completes at once": { completesAtOnce: true },
  },
  bundleportal: { "errs after buying": { errsAfterBuying: true }, "is locked": { isLocked: true } },
};

/** DataMart buys a bundle and replies with its catch-all error. Few orders meet this, so it has a story of its own. */
export async function loseUpstream(world: World): Promise<void> {
  const { clock, troubled } = world;
  const { datamart } = world.sandbox;
  if (troubled.has("datamart")) return;
  world.count("supplier loses bundles upstream");
  troubled.add("datamart");
  const before = datamart.bought.length;
  datamart.upstreamTimesOut = true;
  await clock.until(() => datamart.bought.length > before, 20_000);
  datamart.upstreamTimesOut = false;
  troubled.delete("datamart");
}

/** A supplier fails and comes back. One that flaps does so several times, too soon to be trusted. */
export async function failSupplier(world: World): Promise<void> {
  const { chance, clock, sandbox, troubled } = world;
  const name = chance.pick(["datamart", ...supplierNames]);
  if (troubled.has(name)) return;
  const [trouble, switches] = chance.pick(Object.entries({ ...troubles, ...ownTroubles[name] }));
  const usual = Object.fromEntries(Object.keys(switches).map((key) => [key, sandbox[name][key]]));
  const isFlapping = chance.oneIn(3);
  world.count(`supplier ${trouble}`);
  if (isFlapping) world.count("supplier flaps");
  troubled.add(name);
  for (let left = isFlapping ? 4 : 1; left > 0 && world.hasFaults; left--) {
    Object.assign(sandbox[name], switches);
    await clock.sleep(5000 + chance.below(isFlapping ? 20_000 : 90_000));
    Object.assign(sandbox[name], usual);
    await clock.sleep(chance.below(30_000));
  }
  troubled.delete(name);
}

/** An admin gives a network other suppliers, or none, while its orders are on their way. */
export async function changeRoute(world: World): Promise<void> {
  const { chance } = world;
  const [admin, network] = [chance.pick(world.admins), chance.pick(["MTN", "MTN", "AirtelTigo", "Telecel"])];
  const length = chance.oneIn(8) ? 0 : 4;
  const suppliers = [...new Set(Array.from({ length }, () => chance.pick(supplierNames)))];
  await world.request("route changed", (shop) => setRoute(shop, admin, network, suppliers));
}

/** A supplier changes a price, at times to more than any buyer pays, and tells nobody. */
export async function changePrice(world: World): Promise<void> {
  const { chance } = world;
  const [offer, cost] = chance.pick(DEMO_PRICES.MTN.slice(1, 4));
  world.count("supplier's price changed");
  world.sandbox[chance.pick(supplierNames)].prices.set("MTN", offer, cost - 50 + chance.below(cost / 2));
}
