import { expect, test } from "vitest";
import { read } from "#domain/kernel";
import { countSpecialPrices, setLevel } from "#domain/people/accounts";
import {
  getDoubtfulPrices,
  getFullCatalog,
  getPriceList,
  getUserPrices,
  setSpecialPrices,
  updateProduct,
} from "#domain/selling/catalog";
import { quoteOrder } from "#domain/selling/orders";
import { priceSale, saveStore, storefrontReads } from "#domain/selling/stores";
import { listen } from "#tests/listen";
import { openBot } from "#tests/open-bot";
import { openShop } from "#tests/open-shop";
import { changePackage, openStore, setAgentPrice } from "#tests/open-store";
import { atOnce, succeeded } from "#tests/results";

const bundle = { network: "MTN", offer: "1GB" };
const line = { ...bundle, receiver: "0241234567" };
const setPrice = (admin, user, price) =>
  admin.api.put(`/user/${user.id}/prices`, { prices: [{ ...bundle, price }] });
const listedPrice = async (user) =>
  (await user.api.get("/product")).body[0].packages.find(({ offer }) => offer === "1GB").price;

test("a special price is the same on the web, in the bot, in the API and as a store's floor", async () => {
  const { shop, admin, person, reload, chatOf, balanceOf, expectBalancedBooks } = await openBot();
  const [agent, other] = [await person("Agent", { cedis: 50 }), await person("Agent")];
  expect((await setPrice(admin, agent, 4.13)).body).toEqual({
    prices: [{ ...bundle, price: 4.13, levelPrice: 4.5, warning: null }],
  });
  const ama = await reload(agent);

  const [shelf] = await getPriceList(shop, ama);
  expect(shelf.packages.slice(1, 3).map(({ pricePesewas }) => pricePesewas)).toEqual([413, 900]);
  expect(succeeded(await quoteOrder(shop, ama, line)).pricePesewas).toBe(413);

  expect([await listedPrice(agent), await listedPrice(other)]).toEqual([4.13, 4.5]);
  expect((await agent.api.post("/order/checkout", { ...line, totalAmount: 4.5 })).body.message).toMatch(
    /4\.13/,
  );
  expect((await agent.api.post("/order/create", { ...line, totalAmount: 4.13 })).status).toBe(200);
  expect((await agent.api.post("/order/bulk", { rows: [line, line], totalAmount: 8.26 })).status).toBe(200);

  const chat = await chatOf(agent);
  expect((await chat.send("/prices")).text).toContain("4.13");
  expect((await chat.send("0241234568 1GB")).text).toContain("4.13");
  await chat.tap(/Pay|Confirm/);
  expect(await balanceOf(agent)).toBe(5000 - 4 * 413);

  await openStore(shop, ama, { prices: [{ ...bundle, price: 4.13 }] });
  expect(await saveStore(shop, ama, { prices: [{ ...bundle, price: 4.12 }] })).toMatchObject({ ok: false });
  await saveStore(shop, ama, { prices: [{ ...bundle, price: 6 }] });
  const sale = priceSale(await read(shop.db, storefrontReads(shop.db, ama.username)), bundle);
  expect(succeeded(sale)).toMatchObject({ pricePesewas: 600, commissionPesewas: 187 });
  await expectBalancedBooks();
});

test("a special price that changes after she saw it buys nothing, and one past her store's price tells her", async () => {
  const { shop, admin, person, chatOf, runJobs, balanceOf } = await openBot();
  const agent = await person("Agent", { cedis: 10 });
  await openStore(shop, agent);
  const chat = await chatOf(agent);
  await setPrice(admin, agent, 6.2);
  await runJobs();
  expect(chat.last().text).toMatch(/you set GH₵\s6\.00, and it now costs you GH₵\s6\.20/);
  const late = await agent.api.post("/order/create", { ...line, totalAmount: 4.5 });
  expect(late.body).toMatchObject({ code: "price_changed" });
  expect(await balanceOf(agent)).toBe(1000);
});

test("a socket hears its own special price, through a change of the level's, and never another's", async () => {
  const opened = await openShop({ objects: true });
  const [ama, kofi] = [await opened.person("Agent"), await opened.person("Agent")];
  const [hers, his, herPage] = [await listen(ama), await listen(kofi), await listen(ama, "shop")];
  const heard = ({ messages }) =>
    messages.flatMap(({ data }) => (data.network === "MTN" ? data.packages[1].price : []));
  await setPrice(opened.admin, ama, 4.13);
  await herPage.hearsOf("productsUpdated");
  await setAgentPrice(opened, "1GB", 4.6);
  await expect.poll(() => [heard(hers), heard(his)]).toEqual([[4.13, 4.13], [4.6]]);
});

test("a repeat is audited once, an empty list clears, and a stale page overwrites nothing", async () => {
  const { shop, admin, person, sql, reload } = await openShop();
  const agent = await person("Agent");
  const { version } = succeeded(await getUserPrices(shop, admin, agent.id));
  await atOnce(3, () => setPrice(admin, agent, "GH₵ 3.90"));
  expect(await sql("select deed from audit_log where deed like '%special%'")).toEqual([
    { deed: "changed the special prices: MTN 1GB from the level's price to GH₵\u00a03.90" },
  ]);
  const stale = await setSpecialPrices(shop, admin, agent.id, { prices: [], ifVersion: version });
  expect(stale).toMatchObject({ code: "product_changed" });
  const { body } = await admin.api.get(`/user/${agent.id}/prices`);
  expect(body.prices[0].warning).toMatch(/under the cost of GH₵\s4\.00/);
  await admin.api.put(`/user/${agent.id}/prices`, { prices: [] });
  expect([await listedPrice(agent), (await reload(agent)).specialPrices]).toEqual([4.5, null]);
});

test("of two admins who save from the same version at once, one is refused", async () => {
  const { shop, admin, person } = await openShop();
  const agent = await person("Agent");
  const { version } = succeeded(await getUserPrices(shop, admin, agent.id));
  const save = (price: number) =>
    setSpecialPrices(shop, admin, agent.id, { prices: [{ ...bundle, price }], ifVersion: version });
  const answers = await Promise.all([4.1, 4.2].map(save));
  expect(answers.filter(({ ok }) => !ok)).toMatchObject([{ code: "product_changed" }]);
  expect(await listedPrice(agent)).toBe(answers[0].ok ? 4.1 : 4.2);
});

test("a bad row names its bundle and changes nothing", async () => {
  const { admin, person } = await openShop();
  const agent = await person("Agent");
  await setPrice(admin, agent, 4.2);
  const good = { ...bundle, price: 4.1 };
  for (const [row, message] of [
    [{ ...bundle, offer: "2GB", price: 0 }, /MTN 2GB: .*more than zero/],
    [{ ...bundle, offer: "2GB", price: 8.555 }, /two decimals/],
    [{ ...good, offer: "7GB" }, /no 7GB/],
    [{ ...good, network: "Glo" }, /network must be/],
    [{ network: "mtn", offer: "1 gb", price: 4 }, /two different prices/],
  ]) {
    const answer = await admin.api.put(`/user/${agent.id}/prices`, { prices: [good, row] });
    expect(answer).toMatchObject({ status: 400, body: { message: expect.stringMatching(message) } });
  }
  expect((await setPrice(admin, { id: "nobody" }, 4)).status).toBe(404);
  expect(await listedPrice(agent)).toBe(4.2);
});

test("a special price outlasts a new level, name or cost, with a warning, but not a new size or a removal", async () => {
  const opened = await openShop();
  const { shop, admin, person, reload } = opened;
  const agent = await person("Agent");
  const prices = [4.3, 8.2].map((price, place) => ({ ...bundle, offer: `${place + 1}GB`, price }));
  await admin.api.put(`/user/${agent.id}/prices`, { prices });
  const warnings = async () => succeeded(await getDoubtfulPrices(shop, admin)).map(({ example }) => example);
  expect(await warnings()).toEqual([]);
  await setLevel(shop, admin, agent.id, "SuperAgent");
  expect(await warnings()).toEqual([expect.stringMatching(/1GB: .*4\.30 is more than .*4\.20/)]);
  await changePackage(opened, "1GB", { cost: 4.4 });
  expect(await warnings()).toEqual([expect.stringMatching(/under the cost/)]);
  expect(await listedPrice(agent)).toBe(4.3);

  const [mtn] = succeeded(await getFullCatalog(shop, admin));
  const countAfter = async (...offers) => {
    const terms = { priceCustomer: 9, priceAgent: 9, priceSAg: 9 };
    const packages = offers.map((offer, place) => ({ id: mtn.packages[place + 1].id, offer, ...terms }));
    succeeded(await updateProduct(shop, admin, mtn.id, { packages }));
    return countSpecialPrices(await reload(agent));
  };
  expect(await countAfter("1GB Monthly", "2GB")).toBe(2);
  expect(await countAfter("1GB Monthly", "20GB")).toBe(1);
  expect(await countAfter()).toBe(0);
  expect((await reload(agent)).specialPrices).toBeNull();
});
