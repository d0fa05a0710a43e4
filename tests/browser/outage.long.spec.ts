import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";

// This gives the file a shop of its own, so that its outage reaches no other test.
test.use({ demo: "accounts" });

test("a supplier goes down: its backup delivers, the owner settles one unknown order, and its return settles the rest", async ({
  shop,
  person,
  request,
  adminApi,
  expectBalancedBooks,
}) => {
  // The shop's own clock sets the pace: half a minute before an answer is taken, and a probe every 15 seconds.
  test.setTimeout(240_000);
  const patiently = { timeout: 90_000 };
  const setFault = (fault: string) => request.post(`${shop.sandboxUrl}/faults/datamart`, { form: { fault } });
  const buyer = await person("Agent", { cedis: 200 });
  const page = await openLive(await person("Admin"), "/admin/suppliers");
  const route = page.getByRole("listitem").filter({ hasText: "MTN" });

  await route.getByRole("link", { name: "Change" }).click();
  await page.getByLabel("Delivered by").selectOption("DataMart");
  await page.getByLabel("Backup", { exact: true }).selectOption("Hubnet");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(route).toContainText("DataMart, then Hubnet");

  await setFault("down");
  const rows = Array.from({ length: 20 }, (_, place) => ({
    network: "MTN",
    offer: "1GB",
    receiver: `02411123${10 + place}`,
  }));
  await buyer.api.post("/order/bulk", { rows });
  await expect(page.getByText("DataMart is down, MTN is going to Hubnet.")).toBeInViewport();
  await expect(route).toContainText("Going to Hubnet");
  await expectAccessible(page);

  await page.getByRole("link", { name: /^\d unknown orders$/ }).click();
  await expect(page.getByRole("heading", { name: "Unknown orders at DataMart" })).toBeVisible();
  await expect(page.getByText("Just sent")).toHaveCount(0, patiently);
  const heldBy = (supplier: string) => adminApi.get(`/order/allorders?supplier=${supplier}`);
  const caught = (await heldBy("datamart")).length;
  expect(caught).toBeLessThanOrEqual(8);
  expect(await heldBy("hubnet")).toHaveLength(rows.length - caught);

  await page.getByRole("listitem").getByRole("checkbox").first().check();
  await page.getByRole("button", { name: "Not bought: send again" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Send 1 again" }).click();
  await expect(page.getByText(`${caught - 1} orders may or may not have been bought.`)).toBeVisible();

  await setFault("");
  await page.getByRole("link", { name: "Needs attention", exact: true }).last().click();
  await expect(page.getByRole("heading", { name: "Needs attention", exact: true })).toBeVisible();
  await expect(page.getByRole("main").getByText("DataMart")).toHaveCount(0, patiently);
  await page.goto("/admin/suppliers");
  await expect(route).toContainText("Automatic");

  for (const [supplier, bought] of Object.entries({
    datamart: caught - 1,
    hubnet: rows.length - caught + 1,
  })) {
    await page.goto(`${shop.sandboxUrl}/${supplier}/orders`);
    await expect(page.getByRole("article")).toHaveCount(bought);
  }
  await expectBalancedBooks();
});
