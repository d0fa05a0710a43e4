import { expect, test } from "vitest";
import { openShopWithServices } from "#tests/open-services";

test("a route is set, listed and emptied", async () => {
  const { admin } = await openShopWithServices();
  const route = { network: "MTN", suppliers: ["hubnet", "datamart"] };
  const shown = { ...route, working: route.suppliers, paused: false };
  expect(await admin.api.put("/admin/routes", route)).toMatchObject({ status: 200, body: shown });
  expect((await admin.api.get("/admin/routes")).body).toContainEqual(shown);
  expect((await admin.api.put("/admin/routes", { ...route, suppliers: [] })).body.suppliers).toEqual([]);
});

test("a list that cannot be followed is refused with its cause, and changes nothing", async () => {
  const { admin, sql } = await openShopWithServices({ HUBNET_API_KEY: "" });
  for (const [network, suppliers, cause] of [
    ["MTN", ["datamart", "acme"], 'There is no supplier "acme"'],
    ["MTN", ["hubnet"], "Hubnet is not connected"],
    ["MTN", ["datamart", "supply", "datamart"], "DataMart is on the list twice"],
    ["AFA Registration", ["datamart"], "DataMart does not sell AFA Registration"],
    ["MTN", "datamart", "suppliers"],
    ["Glo", [], "network"],
  ]) {
    const answer = await admin.api.put("/admin/routes", { network, suppliers });
    expect(answer).toMatchObject({ status: 400, body: { message: expect.stringContaining(cause) } });
  }
  expect(await sql("select * from network_routes")).toEqual([]);
});
