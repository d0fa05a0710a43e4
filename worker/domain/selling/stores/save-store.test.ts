import { expect, test } from "vitest";
import { findImage } from "#domain/selling/catalog";
import { oneGb, openShop } from "#tests/open-shop";
import { changePackage, openStore } from "#tests/open-store";
import { atOnce, succeeded, tally } from "#tests/results";
import { dayMs } from "#values/dates";
import { imageIdIn } from "#values/images";
import { getOwnStore, getStorefront, saveStore } from "./index";

const jpeg = (text: string): string => `data:image/jpeg;base64,${btoa(`\xff\xd8\xff${text}`)}`;

async function withAgents() {
  const opened = await openShop();
  return { ...opened, ama: await opened.person("Agent"), kofi: await opened.person("Agent") };
}

test("a name is enough to open a store", async () => {
  const { shop, ama } = await withAgents();
  const { store } = succeeded(await saveStore(shop, ama, { name: " Ama’s  Data " }));
  expect(store).toMatchObject({ name: "Ama’s Data", url: `${shop.url}/s/amas-data`, status: "open" });
});

test("only an agent who is signed in can keep a store", async () => {
  const { shop, ama, admin, person } = await withAgents();
  for (const user of [await person("Customer"), admin, { ...ama, viaKey: true }]) {
    expect(await saveStore(shop, user, { name: "My store" })).toMatchObject({ code: "forbidden" });
    expect(await getOwnStore(shop, user)).toMatchObject({ code: "forbidden" });
  }
});

test.each([4.5, 5, "GH₵ 6.75"])("the price %s is within the bounds", async (price) => {
  const { shop, ama } = await withAgents();
  expect((await saveStore(shop, ama, { name: "Ama", prices: [{ ...oneGb, price }] })).ok).toBe(true);
});

test.each([4.49, 6.76, 0, -6])(
  "the price %s is refused with its bundle and bounds, and nothing is saved",
  async (price) => {
    const { shop, ama } = await withAgents();
    const prices = [
      { ...oneGb, offer: "2GB", price: 10 },
      { ...oneGb, price },
    ];
    expect(await saveStore(shop, ama, { name: "Ama", prices })).toMatchObject({
      field: "prices.1",
      message: expect.stringMatching(/^MTN 1GB: .*4\.50.*6\.75/),
    });
    expect(succeeded(await getOwnStore(shop, ama)).store).toBeNull();
  },
);

test.each([
  [{ offer: "7GB" }, "no 7GB offer"],
  [{ network: "AFA", offer: "AFA Registration" }, "cannot sell AFA"],
  [{ offer: "1 gb", price: 5.5 }, "two different prices"],
  [{ offer: "2GB", price: 10.005 }, "two decimals"],
])("a price for %j is refused", async (row, words) => {
  const { shop, ama } = await withAgents();
  const prices = [
    { ...oneGb, price: 6 },
    { ...oneGb, price: 6, ...row },
  ];
  expect(await saveStore(shop, ama, { name: "Ama", prices })).toMatchObject({
    message: expect.stringContaining(words),
  });
});

test("a new list of prices replaces the old, apart from a bundle that is off sale", async () => {
  const opened = await withAgents();
  const { shop, ama } = opened;
  await openStore(shop, ama, {
    prices: [
      { ...oneGb, price: 6 },
      { ...oneGb, offer: "2GB", price: 12 },
    ],
  });
  await changePackage(opened, "1GB", { onSale: false });
  succeeded(await saveStore(shop, ama, { prices: [] }));
  await changePackage(opened, "1GB", { onSale: true });
  const [mtn] = succeeded(await getStorefront(shop, ama.username)).products;
  expect(mtn.packages.slice(1, 3).map(({ pricePesewas }) => pricePesewas)).toEqual([600, 1000]);
});

test("of agents who ask for one link at once, one gets it", async () => {
  const { shop, person } = await openShop();
  const agents = await atOnce(5, () => person("Agent"));
  const results = await atOnce(5, (place) => saveStore(shop, agents[place], { name: "Cheap Data" }));
  expect(tally(results)).toEqual({ ok: 1, already_taken: 4 });
});

test("a link that was given up leads nowhere, and for half a year only its store can take it", async () => {
  const { shop, clock, ama, kofi } = await withAgents();
  await openStore(shop, ama, { slug: "first" });
  succeeded(await saveStore(shop, ama, { slug: "second" }));
  expect(await getStorefront(shop, "first")).toMatchObject({ code: "not_found" });
  succeeded(await saveStore(shop, ama, { slug: "first" }));
  clock.now += 179 * dayMs;
  expect(await saveStore(shop, kofi, { name: "Second" })).toMatchObject({ code: "already_taken" });
  clock.now += dayMs;
  expect(await saveStore(shop, kofi, { name: "First" })).toMatchObject({ code: "already_taken" });
  succeeded(await saveStore(shop, kofi, { name: "Second" }));
  expect(await saveStore(shop, ama, { slug: "second" })).toMatchObject({ code: "already_taken" });
});

test("a store cannot hoard links", async () => {
  const { shop, ama } = await withAgents();
  for (const number of [0, 1, 2, 3, 4, 5]) await openStore(shop, ama, { slug: `link-${number}` });
  expect(await saveStore(shop, ama, { slug: "link-6" })).toMatchObject({
    message: expect.stringContaining("5 times in 180 days"),
  });
  succeeded(await saveStore(shop, ama, { slug: "link-2" }));
});

test("of two tabs that edit one revision, the second is told, unless it asks for the same", async () => {
  const { shop, ama } = await withAgents();
  const { revision } = await openStore(shop, ama);
  const edit = (notice: string) => saveStore(shop, ama, { notice, ifRevision: revision });
  const results = await atOnce(2, (place) => edit(`Tab ${place}`));
  expect(tally(results)).toEqual({ ok: 1, store_changed: 1 });
  succeeded(await edit(`Tab ${results.findIndex(({ ok }) => ok)}`));
});

test("edits of different fields at once both stand", async () => {
  const { shop, ama } = await withAgents();
  await openStore(shop, ama);
  await Promise.all([
    saveStore(shop, ama, { notice: "Hello" }),
    saveStore(shop, ama, { whatsapp: "+233 24 000 0002" }),
  ]);
  expect(succeeded(await getOwnStore(shop, ama)).store).toMatchObject({
    notice: "Hello",
    whatsapp: "0240000002",
  });
});

test("a logo that is replaced is deleted, and another store's copy of it stays", async () => {
  const { shop, ama, kofi } = await withAgents();
  const [hers, his] = [
    await openStore(shop, ama, { logo: jpeg("a") }),
    await openStore(shop, kofi, { logo: jpeg("a") }),
  ];
  expect(await openStore(shop, ama, { logo: hers.logoUrl })).toEqual(hers);
  expect(await saveStore(shop, ama, { logo: his.logoUrl })).toMatchObject({ field: "logo" });
  await openStore(shop, ama, { logo: jpeg("b") });
  expect(await findImage(shop, imageIdIn(hers.logoUrl))).toBeUndefined();
  expect(await findImage(shop, imageIdIn(his.logoUrl))).toMatchObject({ contentType: "image/jpeg" });
});

test.each([
  [{ logo: `data:image/png;base64,${btoa("<svg onload=alert(1)>")}` }, "logo"],
  [{ logo: jpeg("x".repeat(102_400)) }, "logo"],
  [{ whatsapp: "javascript:alert(1)" }, "whatsapp"],
  [{ name: "\u202e\u0000" }, "name"],
  [{ name: "x".repeat(61) }, "name"],
  [{ name: "🔥🔥🔥" }, "slug"],
  [{ notice: "x".repeat(301) }, "notice"],
])("bad detail %# is refused beside its field", async (edit, field) => {
  const { shop, ama } = await withAgents();
  expect(await saveStore(shop, ama, { name: "Ama", ...edit })).toMatchObject({
    code: "invalid_input",
    field,
  });
});
