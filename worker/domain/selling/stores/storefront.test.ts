import { expect, test } from "vitest";
import { read, type Shop } from "#domain/kernel";
import { getEarnings } from "#domain/money/earnings";
import { setLevel, setStatus } from "#domain/people/accounts";
import { findOffer, toCatalog } from "#domain/selling/catalog";
import { oneGb, openShop } from "#tests/open-shop";
import { openStore, setAgentPrice } from "#tests/open-store";
import { succeeded } from "#tests/results";
import {
  getOwnStore,
  priceSale,
  restoreStore,
  saveStore,
  sellingPriceOf,
  sellingPricesQuery,
  setStoreRules,
  storefrontReads,
  suspendStore,
} from "./index";

async function sale(shop: Shop, slug: string | null, line = {}) {
  return priceSale(await read(shop.db, storefrontReads(shop.db, slug)), { ...oneGb, ...line });
}

async function withStore(level: "Agent" | "SuperAgent" = "Agent") {
  const opened = await openShop();
  const agent = await opened.person(level);
  const { slug } = await openStore(opened.shop, agent);
  return { ...opened, agent, slug };
}

test("each store sells at its own price, and the shop at the Customer's", async () => {
  const { shop, person, agent, slug } = await withStore();
  const rival = await person("SuperAgent");
  await openStore(shop, rival, { prices: [{ ...oneGb, price: 4.2 }] });
  expect(succeeded(await sale(shop, slug.toUpperCase()))).toEqual({
    pricePesewas: 600,
    commissionPesewas: 150,
    storeId: agent.id,
  });
  expect(succeeded(await sale(shop, rival.username))).toEqual({
    pricePesewas: 420,
    commissionPesewas: 0,
    storeId: rival.id,
  });
  expect(succeeded(await sale(shop, null))).toEqual({
    pricePesewas: 500,
    commissionPesewas: 0,
    storeId: null,
  });
});

test("for every bundle, the commission and the agent's own price add up to the store's price", async () => {
  const { shop, agent, slug, api } = await withStore("SuperAgent");
  await saveStore(shop, agent, { margin: { unit: "percent", amount: 7.5 } });
  const costs = (await agent.api.get("/product")).body;
  const shown = (await api.get(`/store/${slug}`)).body.products;
  expect(shown.map(({ network }) => network)).toEqual(["MTN", "Telecel", "AirtelTigo"]);
  for (const [place, { network, packages }] of shown.entries()) {
    for (const [row, { offer, price }] of packages.entries()) {
      const { pricePesewas, commissionPesewas } = succeeded(await sale(shop, slug, { network, offer }));
      expect(pricePesewas / 100).toBe(price);
      expect((pricePesewas - commissionPesewas) / 100).toBe(costs[place].packages[row].price);
    }
  }
});

test("a bundle with no price of hers sells at the Customer price, or by her margin, which follows her cost", async () => {
  const opened = await withStore();
  const { shop, agent, slug } = opened;
  const twoGb = async () => succeeded(await sale(shop, slug, { offer: "2GB" }));
  expect(await twoGb()).toMatchObject({ pricePesewas: 1000, commissionPesewas: 100 });
  await saveStore(shop, agent, { margin: { unit: "cedis", amount: 2 } });
  await setAgentPrice(opened, "2GB", 9.5);
  expect(await twoGb()).toMatchObject({ pricePesewas: 1150, commissionPesewas: 200 });
  expect(succeeded(await sale(shop, slug)).pricePesewas).toBe(600);
});

test("a price that her cost has passed sells at her cost, and returns when the cost falls", async () => {
  const opened = await withStore();
  await setAgentPrice(opened, "1GB", 6.4);
  expect(succeeded(await sale(opened.shop, opened.slug))).toMatchObject({
    pricePesewas: 640,
    commissionPesewas: 0,
  });
  await setAgentPrice(opened, "1GB", 5);
  expect(succeeded(await sale(opened.shop, opened.slug))).toMatchObject({
    pricePesewas: 600,
    commissionPesewas: 100,
  });
});

test("a change of level moves her cost at the next sale", async () => {
  const { shop, admin, agent, slug } = await withStore("SuperAgent");
  await saveStore(shop, agent, { prices: [{ ...oneGb, price: 4.3 }] });
  await setLevel(shop, admin, agent.id, "Agent");
  expect(succeeded(await sale(shop, slug))).toMatchObject({ pricePesewas: 450, commissionPesewas: 0 });
});

test("a lowered cap holds her prices down", async () => {
  const { shop, admin, slug } = await withStore();
  await setStoreRules(shop, admin, { maxMarkupPercent: 20 });
  expect(succeeded(await sale(shop, slug))).toMatchObject({ pricePesewas: 540, commissionPesewas: 90 });
  await setStoreRules(shop, admin, { maxMarkupPercent: 10 });
  expect(succeeded(await sale(shop, slug))).toMatchObject({ pricePesewas: 495, commissionPesewas: 45 });
});

test("no guest can buy AFA", async () => {
  const { shop, slug } = await withStore();
  for (const place of [slug, null])
    expect(await sale(shop, place, { network: "afa", offer: "AFA Registration" })).toMatchObject({
      code: "unknown_offer",
    });
});

test("a suspended store is gone for a guest, and its earnings frozen, until an admin restores it", async () => {
  const { shop, admin, agent, slug, api, sql } = await withStore();
  expect(await suspendStore(shop, admin, agent.id, " ")).toMatchObject({ field: "reason" });
  for (const _repeat of [1, 2]) succeeded(await suspendStore(shop, admin, agent.id, "Stolen money"));
  succeeded(await saveStore(shop, agent, { name: "New name", isOpen: true }));
  expect((await api.get(`/store/${slug}`)).body).toEqual((await api.get("/store/never-was")).body);
  expect(await sale(shop, slug)).toMatchObject({ code: "not_found" });
  expect(await getEarnings(shop, agent)).toMatchObject({ isFrozen: true });
  expect(succeeded(await getOwnStore(shop, agent)).store).toMatchObject({
    status: "suspended",
    suspendedReason: "Stolen money",
  });

  succeeded(await restoreStore(shop, admin, agent.id));
  expect((await sale(shop, slug)).ok).toBe(true);
  expect(await getEarnings(shop, agent)).toMatchObject({ isFrozen: false });
  expect(await sql("select deed from audit_log where actor_id = ? order by id", admin.id)).toEqual([
    { deed: 'suspended the store "Ama Data": Stolen money' },
    { deed: 'restored the store "New name"' },
  ]);
});

test("only a full admin can suspend or restore a store, or change the rules", async () => {
  const { shop, person, agent } = await withStore();
  for (const user of [agent, await person("Admin", { isOrdersOnly: true })]) {
    expect(await suspendStore(shop, user, agent.id, "Why not")).toMatchObject({ code: "forbidden" });
    expect(await restoreStore(shop, user, agent.id)).toMatchObject({ code: "forbidden" });
    expect(await setStoreRules(shop, user, { maxMarkupPercent: 900 })).toMatchObject({ code: "forbidden" });
  }
});

test.each([
  ["her ban", ({ shop, admin, agent }) => setStatus(shop, admin, agent.id, "Banned"), "not_found"],
  ["her demotion", ({ shop, admin, agent }) => setLevel(shop, admin, agent.id, "Customer"), "not_found"],
  [
    "the owner's switch",
    ({ shop, admin }) => setStoreRules(shop, admin, { allowsStores: false }),
    "not_found",
  ],
  ["her own switch", ({ shop, agent }) => saveStore(shop, agent, { isOpen: false }), "shop_closed"],
])("%s stops her store's sales, and not the shop's", async (_cause, stop, code) => {
  const opened = await withStore();
  succeeded(await stop(opened));
  expect(await sale(opened.shop, opened.slug)).toMatchObject({ code });
  expect((await sale(opened.shop, null)).ok).toBe(true);
});

test("switching guests off closes the shop's own page, and leaves the stores", async () => {
  const { shop, admin, slug } = await withStore();
  await setStoreRules(shop, admin, { allowsGuests: false });
  expect(await sale(shop, null)).toMatchObject({ code: "forbidden" });
  expect((await sale(shop, slug)).ok).toBe(true);
});

test("her selling prices serve her own sales while stores are off, under the same cap", async () => {
  const { shop, admin, agent, person } = await withStore();
  const resale = async (buyer, line = oneGb) => {
    const rows = await read(shop.db, {
      ...storefrontReads(shop.db, null),
      prices: sellingPricesQuery(shop.db, buyer.id),
    });
    return sellingPriceOf(rows.prices, buyer, succeeded(findOffer(toCatalog(rows.catalog), line)));
  };
  await setStoreRules(shop, admin, { allowsStores: false });
  await saveStore(shop, agent, { margin: { unit: "percent", amount: 40 } });
  expect(await resale(agent)).toBe(600);
  await setStoreRules(shop, admin, { maxMarkupPercent: 20 });
  expect(await resale(agent)).toBe(540);
  expect(await resale(agent, { ...oneGb, network: "afa", offer: "AFA Registration" })).toBe(1500);
  expect(await resale(await person("Agent"))).toBe(500);
  expect(await resale(await person("Customer"))).toBeNull();
});
