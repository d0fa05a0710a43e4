import { expect, test } from "vitest";
import { createApiKey } from "#domain/people/accounts";
import { apiOf } from "#tests/api";
import { sellInStore } from "#tests/open-earnings";
import { openGuests } from "#tests/open-guests";
import { oneGb, openShop } from "#tests/open-shop";
import { openStore } from "#tests/open-store";
import { succeeded } from "#tests/results";

const prices = [{ network: "MTN", offer: "1GB", price: 6 }];

test("a guest gets only the public fields of a store", async () => {
  const { person, api } = await openShop();
  const agent = await person("Agent");
  await agent.api.put("/store", { slug: "Ama Data", name: "Ama <b>Data</b>", prices });
  const { body } = await api.get("/store/ama-data");
  expect(body).toEqual({
    slug: "ama-data",
    name: "Ama <b>Data</b>",
    logo: null,
    whatsapp: "",
    notice: "",
    products: expect.any(Array),
  });
  expect(Object.keys(body.products[0])).toEqual(["_id", "network", "status", "note", "image", "packages"]);
  expect(body.products[0].packages[1]).toEqual({ _id: expect.any(String), offer: "1GB", price: 6 });
  expect(JSON.stringify(body)).not.toContain(agent.id);
});

test("a field that is left out is kept, and a store can be sent back as it came", async () => {
  const { person } = await openShop();
  const { api } = await person("Agent");
  expect((await api.get("/store")).status).toBe(404);
  const extras = { notice: "Hello", open: false, margin: { unit: "percent", amount: 7.5 } };
  await api.put("/store", { slug: "ama", name: "Ama", prices: [], ...extras });
  const { body } = await api.put("/store", { slug: "ama", name: "Ama", prices });
  expect(body).toMatchObject({
    ...extras,
    status: "closed",
    prices: [{ price: 6, minPrice: 4.5, maxPrice: 6.75 }],
  });
  expect((await api.put("/store", body)).body).toEqual(body);
  expect((await api.get("/store")).body).toEqual(body);
});

test.each([
  [50, 4.49, 400],
  [50, 4.5, 200],
  [50, 6.75, 200],
  [50, 6.76, 400],
  [10, 4.95, 200],
  [10, 4.96, 400],
  [50, 5.001, 400],
  [50, "6", 400],
])(
  "under a cap of %i percent on her GH₵ 4.50, the price %j answers %i",
  async (maxMarkupPercent, price, status) => {
    const { person, admin } = await openShop();
    await admin.api.put("/admin/store-settings", { maxMarkupPercent });
    const { api } = await person("Agent");
    expect((await api.put("/store", { name: "Ama", prices: [{ ...prices[0], price }] })).status).toBe(status);
  },
);

test("having a store gives an agent no hold on another's", async () => {
  const { shop, person, api } = await openShop();
  const [ama, kofi] = [await person("Agent"), await person("Agent")];
  const { slug } = await openStore(shop, ama);
  await openStore(shop, kofi);
  const before = (await api.get(`/store/${slug}`)).body;
  expect((await kofi.api.put("/store", { slug, name: "Mine now", prices: [] })).status).toBe(409);
  const { body } = await kofi.api.put("/store", { _id: ama.id, id: ama.id, name: "Mine now", prices: [] });
  expect(body._id).toBe(kofi.id);
  expect((await kofi.api.put(`/admin/stores/${ama.id}/suspend`, { reason: "A rival" })).status).toBe(403);
  expect((await api.get(`/store/${slug}`)).body).toEqual(before);
});

test("a guest pays the store's own price, and is not prompted at all once it is suspended", async () => {
  const { shop, admin, person, api, paystack } = await openGuests();
  const agent = await person("Agent");
  const { slug } = await openStore(shop, agent);
  const checkOut = (fields = {}) => api.post("/guest/checkout", { ...oneGb, store: slug, ...fields });
  for (const totalAmount of [5, -6]) expect((await checkOut({ totalAmount })).body.token).toBeUndefined();
  expect((await checkOut({ price: 1, commission: 100 })).body).toMatchObject({ amount: 6.18, fee: 0.18 });

  await admin.api.put(`/admin/stores/${agent.id}/suspend`, { reason: "Fraud" });
  expect((await checkOut({ receiver: "0240000098" })).status).toBe(404);
  expect(paystack.prompts).toHaveLength(1);
});

test("an agent's API key can neither read nor edit her store", async () => {
  const { shop, person } = await openShop();
  const agent = await person("Agent");
  await openStore(shop, agent);
  const api = apiOf(shop, succeeded(await createApiKey(shop, agent.caller, "Till")).secret);
  expect((await api.get("/user/me")).status).toBe(200);
  expect((await api.get("/store")).status).toBe(403);
  expect((await api.put("/store", { slug: "stolen", name: "Stolen", prices })).status).toBe(403);
});

test("the settings start at 24, 20 and 50, and each change is kept and audited once", async () => {
  const { admin, sql } = await openShop();
  const put = async (body) => (await admin.api.put("/admin/store-settings", body)).body;
  const defaults = {
    holdHours: 24,
    minPayout: 20,
    maxMarkupPercent: 50,
    allowsGuests: true,
    allowsStores: true,
  };
  expect(await put({})).toEqual(defaults);
  await Promise.all([put({ holdHours: 0 }), put({ minPayout: 5.5, allowsStores: false })]);
  await put({ holdHours: 0 });
  expect((await admin.api.get("/admin/store-settings")).body).toEqual({
    ...defaults,
    holdHours: 0,
    minPayout: 5.5,
    allowsStores: false,
  });
  expect(await sql("select deed from audit_log where actor_id = ? order by deed", admin.id)).toEqual([
    { deed: "set the hold on commissions to 0 hours" },
    { deed: "switched agents' stores off; set the smallest payout to GH₵\u00a05.50" },
  ]);
  for (const bad of [
    { holdHours: -1 },
    { holdHours: 1e9 },
    { minPayout: -1 },
    { minPayout: 1.005 },
    { maxMarkupPercent: -1 },
    { maxMarkupPercent: 1001 },
    { allowsGuests: "no" },
  ])
    expect(await put(bad)).toMatchObject({ code: "invalid_input" });
});

test("an admin lists stores with their sales, finds one, and suspends it", async () => {
  const opened = await openShop();
  const { shop, admin, person, clock } = opened;
  const [ama, kofi] = [await person("Agent"), await person("Agent")];
  await openStore(shop, ama, { slug: "first" });
  clock.now += 1;
  await openStore(shop, kofi, { name: "Kofi Bundles" });
  await sellInStore(opened, ama, 1.5, 2);
  const names = async (query) => (await admin.api.get(`/admin/stores?${query}`)).body.map(({ name }) => name);
  expect((await admin.api.get("/admin/stores")).body).toMatchObject([
    { _id: kofi.id, status: "open", sales: { count: 0, amount: 0, commission: 0 } },
    { _id: ama.id, username: ama.username, sales: { count: 2, amount: 12, commission: 3 } },
  ]);
  expect(await names("limit=1")).toEqual(["Kofi Bundles"]);
  for (const search of ["AMA da", "https://shop.test/s/first", ama.username, ama.phone])
    expect(await names(`search=${search}`)).toEqual(["Ama Data"]);

  const suspend = (id) => admin.api.put(`/admin/stores/${id}/suspend`, { reason: "Fraud" });
  expect((await suspend(ama.id)).body).toMatchObject({ status: "suspended", suspendedReason: "Fraud" });
  expect((await suspend(admin.id)).status).toBe(404);
  expect((await admin.api.put(`/admin/stores/${ama.id}/restore`)).body).toMatchObject({ status: "open" });
});
