import { expect, test } from "vitest";
import { listRoutes, setRoute } from "#domain/fulfilment/delivery";
import { setMomoDetails } from "#domain/people/shop-settings";
import { moveOrders, placeOrders } from "#domain/selling/orders";
import { oneGb, openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { connectServices } from "../../../../server/services";
import { getSetup, hideSetup, routeToSuppliers } from ".";

test("each step ticks itself from what the shop has, down to an order delivered by hand", async () => {
  const { shop, person, sql } = await openShop({ ports: { services: connectServices({}) } });
  const [admin, funded] = [await person("Admin"), await person("Admin", { cedis: 50 })];
  const next = async (who = admin) =>
    succeeded(await getSetup(shop, who))?.steps.find(({ isDone }) => !isDone);
  await sql("delete from settings");
  await sql("update packages set is_on_sale = 0");
  expect(await next()).toMatchObject({ title: "Connect a supplier" });
  await setRoute(shop, admin, "MTN", []);
  expect(await next()).toMatchObject({ title: "Add your prices" });
  await sql("update packages set is_on_sale = 1 where offer = '10GB'");
  expect(await next()).toMatchObject({ proposal: "Telecel and AirtelTigo: by hand." });
  succeeded(await routeToSuppliers(shop, admin, "Telecel and AirtelTigo: by hand."));
  expect(await next()).toMatchObject({ title: "Say where customers pay" });
  await setMomoDetails(shop, admin, { momoPhoneNumber: "0240000005", momoAccountName: "Shop" });
  expect((await next())?.links[0]?.to).toContain("amount=46.20");
  expect((await next(funded))?.links[0]?.to).toBe("/home/buy/telecel?offer=10GB");

  const { orders } = succeeded(await placeOrders(shop, funded, { lines: [{ ...oneGb, offer: "10GB" }] }));
  expect((await next())?.why).toContain("waits for you");
  for (const status of ["processing", "completed"])
    await moveOrders(shop, admin, [orders[0].reference], { status });
  expect(await next()).toBeUndefined();
});

test("the proposed routes are saved only as they were shown, and a saved route stays", async () => {
  const services = connectServices(
    { HUBNET_API_KEY: "key" },
    async () => new Response(null, { status: 503 }),
  );
  const { shop, admin, person } = await openShop({ ports: { services } });
  const proposal = async () => succeeded(await getSetup(shop, admin))?.steps[2]?.proposal;
  const stale = await proposal();
  await setRoute(shop, admin, "Telecel", []);
  expect(await routeToSuppliers(shop, admin, stale)).toMatchObject({ code: "wrong_status" });

  const shown = await proposal();
  expect(shown).toBe("MTN and AirtelTigo: Hubnet. AFA Registration: by hand.");
  expect(await routeToSuppliers(shop, await person(), shown)).toMatchObject({ ok: false });
  succeeded(await routeToSuppliers(shop, admin, shown));
  // A repeat, as from a double tap, is no refusal.
  succeeded(await routeToSuppliers(shop, admin, shown));
  const routes = succeeded(await listRoutes(shop, admin));
  expect(routes.map(({ suppliers }) => suppliers)).toEqual([["hubnet"], [], ["hubnet"], []]);
});

test("an established shop gets no list, nor does one that hid it", async () => {
  const { shop, admin, person } = await openShop();
  const buyer = await person("Agent", { cedis: 200 });
  async function deliver(count: number): Promise<void> {
    const lines = Array.from({ length: count }, (_, place) => ({
      ...oneGb,
      receiver: `02400001${10 + place}`,
    }));
    const references = succeeded(await placeOrders(shop, buyer, { lines })).orders.map(
      (one) => one.reference,
    );
    for (const status of ["processing", "completed"]) await moveOrders(shop, admin, references, { status });
  }
  await deliver(24);
  expect(succeeded(await getSetup(shop, admin))).toMatchObject({ hasDelivered: true });
  await deliver(1);
  expect(succeeded(await getSetup(shop, admin))).toBeNull();

  const other = await openShop();
  await hideSetup(other.shop, other.admin);
  expect(succeeded(await getSetup(other.shop, other.admin))).toBeNull();
});
