import { expect, type Person, test } from "./support/fixtures";
import { holdScripts } from "./support/hold-scripts";
import { gotoLive, openLive } from "./support/open-live";
import { openRow } from "./support/open-row";

async function buyList(buyer: Person, count: number): Promise<string[]> {
  const rows = Array(count).fill({ network: "MTN", offer: "1GB", receiver: "0240000011" });
  return (await buyer.api.post("/order/bulk", { rows })).orders.map(({ reference }) => reference);
}

for (const [level, path, label] of [
  ["Agent", "/home/my-transactions", "Transactions"],
  ["Admin", "/admin/orders", "Manage Orders"],
] as const) {
  test(`${label} keeps its filters, page and scroll, by the back link and by Back`, async ({ person }) => {
    const user = await person(level, { cedis: 300 });
    const references = await buyList(user, 45);
    const page = await openLive(user, `${path}?size=20&status=pending&q=1gb`);
    await page.getByRole("link", { name: "Next" }).click();
    const link = page.getByRole("link", { name: references[10] });
    const back = page.getByRole("main").getByRole("link", { name: label });
    const reloaded = async () => {
      await page.reload({ waitUntil: "networkidle" });
      await back.click();
    };

    for (const goBack of [() => back.click(), () => page.goBack(), reloaded]) {
      await link.scrollIntoViewIfNeeded();
      const place = { url: page.url(), scroll: await page.evaluate(() => scrollY) };
      expect(place.scroll).toBeGreaterThan(500);
      await link.press("Enter");
      await expect(back).toBeVisible();
      await goBack();
      await expect(page).toHaveURL(place.url);
      await expect.poll(() => page.evaluate(() => scrollY)).toBe(place.scroll);
    }
  });
}

test("a receipt leads back to its list's page, and without scripts to the filtered Transactions", async ({
  person,
}) => {
  const buyer = await person("Agent", { cedis: 20 });
  const [lot, second] = await buyList(buyer, 2);
  const page = await openLive(buyer, `/home/lots/${lot}?show=waiting`);
  await page.locator(`a[href$="/orders/${second}"]`).click();
  await page.getByRole("link", { name: "List", exact: true }).click();
  await expect(page).toHaveURL(/show=waiting/);

  const plain = await buyer.open("/home/my-transactions?status=pending", { javaScriptEnabled: false });
  await plain.getByRole("link", { name: second }).click();
  await plain.getByRole("main").getByRole("link", { name: "Transactions" }).click();
  await expect(plain).toHaveURL(/my-transactions\?status=pending$/);
});

test("every dated list says when From is after To, and keeps its form", async ({ person }) => {
  const admin = await person("Admin");
  const page = await admin.open();
  const lists = ["orders", "finance", "users", `users/${admin.id}`, "audit"].map((name) => `/admin/${name}`);
  for (const path of [...lists, "/home/my-transactions", "/home/statement"]) {
    await gotoLive(page, `${path}?from=2026-03-05&to=2026-03-04`);
    await expect(page.getByLabel("From", { exact: true })).toHaveAccessibleDescription(/From is after To/);
    await page.getByLabel("To", { exact: true }).fill("2026-03-05");
    await expect(page.getByText("From is after To")).toHaveCount(0);
  }
});

test("an order names the completed batch that it was sent in, whose code finds it", async ({ person }) => {
  const [admin, buyer] = [await person("Admin"), await person("Agent", { cedis: 20 })];
  const [reference] = await buyList(buyer, 1);
  const page = await openLive(admin, "/admin/batches");
  await page.getByRole("button", { name: /^Take/ }).first().click();
  await page.getByRole("link", { name: "Complete batch" }).click();
  const code = new URL(page.url()).pathname.split("/").at(-1);
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Complete/ })
    .click();
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await page.goto(`/admin/orders?q=${code}`);
  await openRow(page.getByRole("row", { name: reference }));
  await page.getByRole("link", { name: reference }).click();

  await expect(page.getByRole("link", { name: `Batch ${code}` })).toBeVisible();
});

test("a search says how far back it went, and goes on from there", async ({ person }) => {
  const [admin, buyer] = [await person("Admin"), await person("Agent", { cedis: 3000 })];
  const old = await buyer.api.post("/order/create", { network: "MTN", offer: "3GB", receiver: "0240000011" });
  await buyList(buyer, 600);
  const page = await openLive(admin, "/admin/orders?q=MTN+3GB");
  await expect(page.getByText("This search went back to")).toBeVisible();

  await page.getByRole("link", { name: "Search further back" }).click();
  await expect(page.getByRole("link", { name: old.reference })).toBeVisible();

  await page.getByRole("searchbox").fill(old.reference);
  await expect(page).toHaveURL(new RegExp(`q=${old.reference}`));
  await expect(page.getByRole("link", { name: old.reference })).toBeVisible();
  await expect(page.getByText("This search went back to")).toBeHidden();
});

test("a search and a filter that are set before scripts arrive are kept and applied", async ({ person }) => {
  const buyer = await person("Agent", { cedis: 20 });
  const [wanted] = await buyList(buyer, 2);
  const page = await buyer.open();
  const sendScripts = await holdScripts(page);
  await page.goto("/home/my-transactions?q=1gb", { waitUntil: "commit" });
  const rows = page.getByRole("row", { name: /MTN/ });
  await expect(rows).toHaveCount(2);

  await page.getByRole("searchbox").fill(`${wanted}`);
  await page.getByLabel("Filters").check();
  await page.getByLabel("Network").selectOption("MTN");
  sendScripts();

  await expect(rows).toHaveText([new RegExp(`${wanted}`)]);
  await expect(page).toHaveURL(/network=MTN/);
  await expect(page.getByRole("searchbox")).toHaveValue(`${wanted}`);
  await expect(page.getByLabel("Network")).toHaveValue("MTN");
});

test("on the narrowest phone, a closed row shows the whole of its receiver's number", async ({ person }) => {
  const [admin, buyer] = [await person("Admin"), await person("Agent", { cedis: 200 })];
  const receiver = "0260000088";
  await buyer.api.post("/order/create", { network: "AirtelTigo", offer: "10GB", receiver });

  for (const [reader, path] of [
    [buyer, "/home/statement"],
    [buyer, "/home/my-transactions"],
    [admin, `/admin/orders?q=${receiver}`],
  ] as const) {
    const page = await reader.open(path, { viewport: { width: 320, height: 640 } });
    const cell = page.getByRole("cell", { name: receiver });
    const cutOff = await cell.evaluate((td) =>
      Math.max(...[td, ...td.children].map((part) => part.scrollWidth - part.clientWidth)),
    );
    expect(cutOff, `pixels cut off at ${path}`).toBe(0);
  }
});
