import { expect, test } from "vitest";
import { getFullCatalog, updateProduct } from "#domain/selling/catalog";
import { openShop } from "#tests/open-shop";
import { changePackage } from "#tests/open-store";
import { atOnce, succeeded } from "#tests/results";
import { exportPriceList } from "./export-prices";
import { textOfFile } from "./file-text";
import { previewPriceList, savePriceList } from "./save-list";

async function openPrices() {
  const opened = await openShop();
  const { shop, admin } = opened;
  return {
    ...opened,
    preview: async (list, more = {}) => succeeded(await previewPriceList(shop, admin, { list, ...more })),
    save: (list, { version }) => savePriceList(shop, admin, { list }, version),
    catalog: async () => succeeded(await getFullCatalog(shop, admin)),
  };
}

test("a list changes only what it gives, adds sizes and networks, and is saved once however often it is sent", async () => {
  const { preview, save, catalog, sql } = await openPrices();
  await sql("delete from packages where product_id in (select id from products where network = 'Telecel')");
  await sql("delete from products where network = 'Telecel'");
  const before = await catalog();
  const list = "MTN\n1GB 5.20\n2GB 10\n7GB 35\nTelecel\n10GB 46\n5GB customer 23 agent 21";
  const seen = await preview(list);
  expect(seen).toMatchObject({ unchanged: 1, unlisted: 8, problems: [] });
  expect(await catalog()).toEqual(before);

  for (const answer of await atOnce(3, () => save(list, seen))) succeeded(answer);
  const [mtn, telecel, ...others] = await catalog();
  expect(mtn.packages[1]).toEqual({ ...before[0].packages[1], priceCustomerPesewas: 520 });
  expect(mtn.packages.slice(5, 8).map(({ offer }) => offer)).toEqual(["5GB", "7GB", "10GB"]);
  expect(telecel.packages).toMatchObject([
    { offer: "5GB", sizeMb: 5000, priceCustomerPesewas: 2300, priceSuperAgentPesewas: 2100, costPesewas: 0 },
    { offer: "10GB", priceAgentPesewas: 4600 },
  ]);
  expect(others).toEqual(before.slice(1));
  expect(await sql("select id from audit_log where deed like '%from a price list%'")).toHaveLength(2);
});

test("nothing is saved from a stale preview, another list's preview, a list with a problem, or by staff", async () => {
  const opened = await openPrices();
  const { shop, person, preview, save, catalog } = opened;
  const list = "MTN\n1GB 5.20\nTelecel\n5GB 24";
  const seen = await preview(list);
  await changePackage(opened, "1GB", { cost: 4.1 });
  const before = await catalog();
  expect(await save(list, seen)).toMatchObject({ code: "product_changed" });
  const fresh = await preview(list);
  expect(await save(list.replace("24", "2.4"), fresh)).toMatchObject({ code: "product_changed" });
  expect(await save(`${list}\n10GB`, fresh)).toMatchObject({ code: "invalid_input" });
  const staff = await person("Admin", { isOrdersOnly: true });
  expect(await savePriceList(shop, staff, { list }, fresh.version)).toMatchObject({ code: "forbidden" });
  expect(await previewPriceList(shop, staff, { list })).toMatchObject({ code: "forbidden" });
  expect(await catalog()).toEqual(before);
});

test("the preview doubts a loss, a jump, a repeat, a guessed name and an odd size, and refuses a clash", async () => {
  const { preview } = await openPrices();
  const list = "1GB 3.9\n2GB 90\n3GB 13\n3GB 13\n4GB no expiry 18\n500GB 2.5\n5GB 22\n5GB 23\n6GB cost 24";
  const { changes, problems, skipped } = await preview(list, { network: "MTN", level: "priceAgent" });
  expect(changes.map(({ doubts }) => doubts.join(" "))).toEqual([
    expect.stringMatching(/under the cost: Agent Price/),
    "Agent Price goes up by 900%. Agents would pay more than customers.",
    "It is listed again on line 4, at the same price.",
    '"4GB no expiry" was taken to mean your 4GB.',
    expect.stringMatching(/no Customer Price.*far cheaper/),
    "",
  ]);
  expect(problems).toMatchObject([{ line: 8, message: expect.stringContaining("22.00") }]);
  expect(skipped).toMatchObject([{ line: 9 }]);
});

test("the download reads back unchanged, whatever the packages are called", async () => {
  const { shop, admin, preview, catalog } = await openPrices();
  const offers = [
    "1GB Weekly",
    "1 gb, 30 days",
    "=Voice",
    "100",
    'The "Agent"; -5',
    "Telecel switch",
    "~2GB~",
    "Total",
    "a|b",
  ];
  const packages = offers.map((offer, place) => ({
    offer,
    priceCustomer: 1000 + place,
    priceAgent: 9,
    priceSAg: 8.05,
  }));
  succeeded(await updateProduct(shop, admin, (await catalog())[0].id, { packages }));
  for (const format of ["csv", "xlsx"] as const) {
    const { body } = succeeded(await exportPriceList(shop, admin, format));
    const { text } = succeeded(await textOfFile(new Uint8Array(await new Response(body).arrayBuffer())));
    expect(await preview(text)).toMatchObject({
      changes: [],
      problems: [],
      skipped: [],
      unchanged: 20,
      unlisted: 0,
    });
  }
  expect((await preview("MTN 1GB 5")).problems[0].message).toBe(
    "Say which is meant: 1GB Weekly or 1 gb, 30 days.",
  );
});

test("the longest lists are saved whole, and one package more is refused", async () => {
  const { preview, save, catalog } = await openPrices();
  const sizes = Array.from({ length: 99 }, (_, place) => `${place + 1}GB ${(place + 1) * 6}`).join("\n");
  const list = ["MTN", "Telecel", "AirtelTigo"].map((network) => `${network}\n${sizes}`).join("\n");
  succeeded(await save(list, await preview(list)));
  expect((await catalog()).map(({ packages }) => packages.length)).toEqual([100, 99, 99, 1]);
  expect((await preview("MTN 200GB 900")).problems[0].message).toMatch(/at most 100 packages/);
});
