import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";
import { openRow } from "./support/open-row";
import { pressInDialog } from "./support/press";
import { expectUncovered } from "./support/uncovered";

const BUNDLE = { network: "MTN", offer: "1GB", receiver: "0241234567" };
const PERSON = {
  "Full Name": "Ama <b>Mensah</b>",
  "Phone Number": "+233 24 000 0055",
  "Ghana Card": "gha 718293645 7",
  "Date of Birth": "31/2/1990",
  Location: "Tamale",
};

for (const javaScriptEnabled of [true, false]) {
  test(`an AFA registration keeps its details out of addresses, scripts ${javaScriptEnabled ? "on" : "off"}`, async ({
    person,
    expectBalancedBooks,
  }) => {
    const buyer = await person("Customer", { cedis: 20 });
    const page = javaScriptEnabled
      ? await openLive(buyer, "/home")
      : await buyer.open("/home", { javaScriptEnabled, reducedMotion: "reduce" });
    const addresses: string[] = [];
    page.on("request", (request) => addresses.push(request.url()));
    const press = (name: string | RegExp) => pressInDialog(page, name);

    await page.setViewportSize({ width: 360, height: 640 });
    await page.getByRole("link", { name: /^AFA/ }).click();
    await expect(page.getByRole("button", { name: "Pay with wallet" })).toBeInViewport();
    for (const [label, value] of Object.entries(PERSON)) await page.getByLabel(label).fill(value);
    await press("Pay with wallet");
    await expect(page.getByLabel("Date of Birth")).toHaveAccessibleDescription(/real date/);
    await expectUncovered(page.getByRole("alert"));
    if (javaScriptEnabled) await expectAccessible(page);
    await page.getByLabel("Date of Birth").fill("25/3/1990");
    await press("Pay with wallet");
    await expect(page.getByRole("dialog", { name: "Confirm purchase" })).toBeVisible();
    // On a slow phone, Back can come before the reloaded page's scripts.
    await page.route(/entry\.client/, (route) => route.abort());
    await page.reload();
    await expect(page.getByRole("dialog")).toContainText("GHA-718293645-7");
    await page.unroute(/entry\.client/);
    await page.goBack();
    const kept = {
      ...PERSON,
      "Phone Number": "0240000055",
      "Ghana Card": "GHA-718293645-7",
      "Date of Birth": "25/03/1990",
    };
    for (const [label, value] of Object.entries(kept))
      await expect(page.getByLabel(label)).toHaveValue(value);
    await press("Pay with wallet");
    await press("Change");
    await expect(page.getByLabel("Ghana Card")).toHaveValue("GHA-718293645-7");
    await press("Pay with wallet");
    await expect(page.getByRole("dialog")).toContainText(PERSON["Full Name"]);
    if (javaScriptEnabled) await expectAccessible(page);
    await press(/^Pay GH₵\s15\.00$/);
    await expect(page.getByRole("row", { name: /0240000055/ })).toContainText("Pending");
    expect(addresses.join()).not.toMatch(/718293645|Mensah|0000055|1990|Tamale/);
    expect((await page.context().cookies()).filter(({ name }) => name.startsWith("afa"))).toEqual([]);

    const [{ reference }] = await buyer.api.get("/order/allorders");
    const desk = await (await person("Admin")).open(`/admin/orders?q=${reference}`, { javaScriptEnabled });
    await openRow(desk.getByRole("row").filter({ hasText: reference }));
    await desk.getByRole("link", { name: reference }).click();
    await expect(desk.getByRole("heading", { name: "AFA details" })).toBeVisible();
    expect(await desk.content()).not.toContain("718293645");
    await desk.getByRole("button", { name: "Show full details" }).click();
    await expect(desk.getByText("GHA-718293645-7")).toBeVisible();
    await expectBalancedBooks();
  });
}

test("a buyer cancels by keyboard, and an admin's refund shows its reason as text", async ({
  person,
  adminApi,
  expectBalancedBooks,
}) => {
  const buyer = await person("Customer", { cedis: 10 });
  const unwanted = await buyer.api.post("/order/create", BUNDLE);
  const lost = await buyer.api.post("/order/create", BUNDLE);
  const page = await openLive(buyer, `/home/orders/${unwanted._id}`);
  const cancel = page.getByRole("link", { name: "Cancel order" });
  await cancel.press("Enter");
  await expectAccessible(page);
  await page.getByRole("dialog").press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(cancel).toBeFocused();
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Cancel order" }).press("Enter");
  await expect(page.getByText("Cancelled and refunded")).toBeVisible();
  await expect(cancel).toBeHidden();

  for (const status of ["processing", "completed"])
    await adminApi.put(`/order/update-status/${lost._id}`, { status });
  const admin = await person("Admin");
  const desk = await openLive(admin, `/admin/orders/${lost._id}`);
  const reason = "<img src=x onerror=alert(1)> never came";
  await desk.getByRole("link", { name: "Refund" }).press("Enter");
  await desk.getByLabel("Reason").fill(reason);
  await desk.keyboard.press("Enter");
  await expect(desk.getByRole("listitem").filter({ hasText: reason })).toContainText(`By ${admin.username}`);
  await expectAccessible(desk);
  await page.goto(`/home/orders/${lost._id}`);
  await expect(page.getByText(reason)).toBeVisible();
  expect(await buyer.api.get("/user/me")).toMatchObject({ balance: 10 });
  await expectBalancedBooks();
});

test("an admin far down a list sees the outcome without losing their place", async ({ person }) => {
  const buyer = await person("Customer", { cedis: 40 });
  for (let count = 0; count < 8; count++) await buyer.api.post("/order/create", BUNDLE);
  const page = await openLive(await person("Admin"), `/admin/orders?size=10&q=${buyer.username}`);
  const row = page.getByRole("row").nth(7);

  await row.getByRole("link", { name: "Process" }).click();
  await page.getByRole("button", { name: "Process order" }).click();

  await expect(page.getByText("marked as processing")).toBeInViewport();
  await expect(row.getByRole("link", { name: "Complete" })).toBeInViewport();
  await page.getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByText("marked as processing")).toBeHidden();
});

test("an order with a supplier is rejected only by force, and its offer shows as text", async ({
  shop,
  person,
  expectBalancedBooks,
}) => {
  const database = await shop.database();
  const run = (sql: string, ...values: string[]) =>
    database
      .prepare(sql)
      .bind(...values)
      .run();
  const buyer = await person("Customer", { cedis: 5 });
  const offer = "<i>1GB</i>";
  await run("update packages set offer = ? where offer = ?", offer, BUNDLE.offer);
  const { reference } = await buyer.api
    .post("/order/create", { ...BUNDLE, offer })
    .finally(() => run("update packages set offer = ? where offer = ?", BUNDLE.offer, offer));
  await run("update orders set holder_kind = 'supplier' where reference = ?", reference);
  const page = await openLive(await person("Admin"), `/admin/orders/${reference}?move=rejected`);
  const dialog = page.getByRole("dialog");

  await expect(dialog).toContainText(offer);
  await dialog.getByRole("button", { name: "Reject order" }).click();
  await expect(dialog.getByRole("alert")).toContainText("Error updating order status:");
  await dialog.getByLabel("Reject it anyway").check();
  await dialog.getByRole("button", { name: "Reject order" }).click();

  await expect(page.getByText(`Order ${reference} rejected and refunded.`)).toBeVisible();
  expect(await buyer.api.get("/user/me")).toMatchObject({ balance: 5 });
  await expectBalancedBooks();
});
