import type { Locator, Page } from "@playwright/test";
import { expect, expectAccessible, type Person, test } from "./support/fixtures";
import { gotoLive } from "./support/open-live";
import { signIn } from "./support/sign-in";

const viewport = { width: 360, height: 640 };
const button = (page: Page, name: string | RegExp): Locator => page.getByRole("button", { name });

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with scripts" : "without scripts", () => {
    async function open(who: Person, path: string): Promise<Page> {
      const page = await who.open(undefined, { viewport, javaScriptEnabled });
      await (javaScriptEnabled ? gotoLive(page, path) : page.goto(path));
      return page;
    }

    test("weekly prices are saved only once the typed rates have been shown", async ({ person }) => {
      const admin = await person("Admin");
      const mtn = async () => (await admin.api.get("/product")).find(({ network }) => network === "MTN");
      const before = await mtn();
      const page = await open(admin, "/admin/prices?network=MTN");
      const rate = page.getByRole("textbox", { name: "Customer Price", exact: true });
      const save = button(page, "Save MTN prices");
      const row = page.getByRole("listitem").filter({ hasText: /^10GB/ });
      async function tryToSave(typed: string): Promise<void> {
        await rate.fill(typed);
        if (javaScriptEnabled) {
          await expect(save).toBeHidden();
          await button(page, "Preview").click();
        } else {
          await save.click();
          await expect(page.getByText("Nothing is saved yet")).toBeInViewport();
        }
        await expect(row).toContainText(`→ ${typed}0.00`);
        expect(await mtn()).toEqual(before);
      }
      try {
        await tryToSave("60");
        await tryToSave("6");

        const override = row.getByRole("textbox", { name: "10GB Agent Price" });
        await row.getByText("Override").click();
        await override.fill("0");
        await override.press("Enter");
        await expect(row).toContainText("Not valid");
        if (javaScriptEnabled) {
          await expect(save).not.toHaveAttribute("aria-busy");
          await row.getByText("Override").click();
        }
        await save.click();
        await expect(row.getByRole("alert")).toContainText("Price must be more than zero");
        await expect(row.getByRole("alert")).toBeInViewport();

        await override.fill("48");
        await save.click();
        await expect(
          page.getByText(/^The MTN prices are saved\. For 1GB: Customer Price GH₵\s6\.00/),
        ).toBeInViewport();
        await expect(row).toContainText("Customer Price60.00Agent Price48.00");
        await expect(rate).toHaveValue("");
      } finally {
        await admin.api.put(`/product/${before._id}`, before);
      }
    });

    test("prices that another admin overtook are refused in sight, and can be previewed again", async ({
      person,
    }) => {
      const admin = await person("Admin");
      const before = (await admin.api.get("/product")).find(({ network }) => network === "MTN");
      const page = await open(admin, "/admin/prices?network=MTN&priceCustomer=7");
      try {
        await admin.api.put(`/product/${before._id}`, { note: "Changed elsewhere" });
        await button(page, "Save MTN prices").click();
        await expect(page.getByText("Someone else changed this product")).toBeInViewport();
        await button(page, "Preview").click();
        await expect(page.getByRole("alert")).toBeHidden();
        await expect(button(page, "Preview")).not.toHaveAttribute("aria-busy");
        await button(page, "Save MTN prices").click();
        await expect(page.getByText("The MTN prices are saved.")).toBeVisible();
      } finally {
        await admin.api.put(`/product/${before._id}`, before);
      }
    });

    test("a batch refunds the numbers in its box, and never those of an earlier preview", async ({
      person,
      expectBalancedBooks,
    }) => {
      const buyer = await person("Customer", { cedis: 200 });
      const rows = ["0207100001", "0207100002"].map((receiver) => ({
        network: "Telecel",
        offer: "10GB",
        receiver,
      }));
      const { orders } = await buyer.api.post("/order/bulk", { rows });
      const refunded = () =>
        Promise.all(
          orders.map(async ({ reference }) => (await buyer.api.get(`/order/${reference}`)).refunded),
        );
      const page = await open(await person("Admin"), "/admin/batches");
      await button(page, /^Take \d+ as a batch.*Telecel/).click();
      const [box, refund] = [page.getByLabel("Numbers that failed"), button(page, "Refund the buyers")];

      await box.fill("0207100001\n0209999999");
      await button(page, "Find these orders").click();
      await expect(page.getByRole("checkbox", { name: "0207100001" })).toBeChecked();
      await box.fill("0207100002\n0209999999");
      if (javaScriptEnabled) {
        await expect(refund).toBeHidden();
        await button(page, "Find these orders").click();
      } else {
        await refund.click();
        await expect(page.getByText("Nothing was done, because the numbers changed")).toBeInViewport();
      }
      const second = page.getByRole("checkbox", { name: "0207100002" });
      await second.uncheck();
      await refund.click();
      await expect(page.getByText("Tick at least one order.")).toBeInViewport();
      expect(await refunded()).toEqual([false, false]);

      await second.check();
      await refund.click();
      await button(page, /^Refund 1 order, /).click();
      await expect(page.getByText("1 order marked for a refund.")).toBeInViewport();
      expect(await refunded()).toEqual([false, true]);
      await expectBalancedBooks();
    });

    test("opening hours say how they were read, and the dashboard shows what stops orders", async ({
      person,
    }) => {
      const page = await open(await person("Admin"), "/admin/hours");
      await page.getByLabel("Monday opens").fill("8am");
      await page.getByLabel("Monday closes").fill("5:00");
      await button(page, "Save Changes").click();
      const saved = page.getByText(/^Saved\./);
      await expect(saved).toContainText(/not in use.*Monday 08:00 to 05:00 the next day \(21 hours\)/);
      await expect(saved).toBeInViewport();
      await expect(page.getByLabel("Monday opens")).toHaveValue("08:00");

      const steer = (deed: string) =>
        page.request.post("/admin/suppliers", { form: { deed, network: "MTN" } });
      await button(page, "Close now").click();
      try {
        await expect(button(page, "Reopen")).toBeVisible();
        await steer("pause");
        await page.goto("/admin");
        await expect(page.getByText("The shop is closed for now.")).toBeInViewport();
        await expect(page.getByText("Sending is paused for MTN.")).toBeInViewport();
        if (javaScriptEnabled) await expectAccessible(page);
      } finally {
        await steer("resume");
        await page.goto("/admin/hours");
        await button(page, "Reopen").click();
        await expect(button(page, "Close now")).toBeVisible();
      }
    });

    test("a notice that was edited is not posted in its old words", async ({ person }) => {
      const page = await open(await person("Admin"), "/admin/telegram");
      await page.getByLabel("Channel", { exact: true }).fill("@cedi_news");
      await page.getByLabel("Channel", { exact: true }).press("Enter");
      await expect(page.getByText("The channel is @cedi_news.")).toBeVisible();
      await page.getByRole("link", { name: "Go Home" }).click();
      await page.getByRole("main").getByRole("link", { name: "Other Info" }).click();
      const notice = page.getByRole("form", { name: "Notice", exact: true });
      const post = button(page, "Post the saved notice");
      await notice.getByRole("textbox").fill("MTN is slow.\nSorry.");
      await notice.getByRole("button", { name: "Save Changes" }).click();
      await expect(page.getByText("Notice message updated successfully")).toBeVisible();
      await expect(post).toBeVisible();

      await notice.getByRole("textbox").fill("MTN is back.");
      if (javaScriptEnabled) await expect(post).toBeHidden();
      else {
        await post.click();
        await expect(page.getByText("Nothing was posted")).toBeVisible();
      }
      await notice.getByRole("textbox").fill("MTN is slow.\nSorry.");
      await post.click();
      await expect(page.getByText("The notice is on its way")).toBeVisible();
    });

    test("a payment's public page leads back to it after sign-in", async ({ person }) => {
      const buyer = await person();
      const { reference } = await buyer.api.post("/recharge/checkout", { amount: 50 });
      const page = await buyer.open(undefined, { viewport, javaScriptEnabled });
      await page.context().clearCookies();
      await page.goto(`/payments/${reference}`);
      await page.getByRole("link", { name: "Sign in" }).click();
      await signIn(page, buyer);
      await expect(page).toHaveURL(`/home/payments/${reference}`);
    });

    test("a refusal is shown although its form has left the page", async ({ person }) => {
      const admin = await person("Admin");
      const buyer = await person("Customer", { cedis: 5 });
      const { reference } = await buyer.api.post("/order/create", {
        network: "MTN",
        offer: "1GB",
        receiver: "0240000099",
      });
      const page = await open(admin, `/admin/orders/${reference}`);
      await page.route("**/admin/orders/**", async (route) => {
        if (route.request().method() === "POST") await buyer.api.post(`/order/cancel/${reference}`);
        await route.continue();
      });
      await button(page, "Take by hand").click();

      await expect(page.getByText("Cancelled", { exact: true })).toBeVisible();
      await expect(button(page, "Take by hand")).toBeHidden();
      await expect(page.getByRole("alert")).toHaveText("This order is already cancelled.");
      await expect(page.getByRole("alert")).toBeInViewport();
    });
  });
}

test("a bulk move leaves an order that it said it would skip, even if that could move by now", async ({
  person,
  adminApi,
}) => {
  const buyer = await person("Customer", { cedis: 10 });
  const rows = ["0240000071", "0240000072"].map((receiver) => ({ network: "MTN", offer: "1GB", receiver }));
  const [counted, skipped] = (await buyer.api.post("/order/bulk", { rows })).orders.map(({ _id }) => _id);
  const take = (order: string) => adminApi.put(`/order/update-status/${order}`, { status: "processing" });
  await take(counted);
  const address = `/admin/orders?move=completed&order=${counted}&order=${skipped}`;
  const page = await (await person("Admin")).open(address, { viewport, javaScriptEnabled: false });
  await take(skipped);
  await button(page, "Complete 1 order").click();
  await expect(page.getByText(`1 order completed. 1 skipped. ${skipped}:`)).toBeVisible();
  expect(await buyer.api.get(`/order/${skipped}`)).toMatchObject({ status: "processing" });

  await page.goto(`/admin/orders?move=processing&order=${counted}&order=${skipped}`);
  await expect(page.getByRole("dialog")).toContainText(/Nothing to process.*2 orders will be skipped/);
});

test("an AFA form whose key has registered one number takes another as a new purchase", async ({
  person,
}) => {
  const buyer = await person("Customer", { cedis: 30 });
  const options = { viewport, javaScriptEnabled: false, reducedMotion: "reduce" } as const;
  const first = await buyer.open("/home/buy/afa", options);
  const copies = [await buyer.open(first.url(), options), await buyer.open(first.url(), options)];
  async function review(page: Page, phone: string): Promise<void> {
    await page.getByLabel("Full Name").fill("Ama Test");
    await page.getByLabel("Phone Number").fill(phone);
    await page.getByLabel("Ghana Card").fill("GHA-718293645-7");
    await page.getByLabel("Date of Birth").fill("25/3/1990");
    await page.getByLabel("Location").fill("Tamale");
    await button(page, "Pay with wallet").click();
  }
  await review(first, "0240000056");
  await button(first, /^Pay GH₵/).click();
  await expect(first).toHaveURL("/home/my-transactions");
  await review(copies[0], "+233 24 000 0056");
  await expect(copies[0].getByRole("dialog", { name: "Order placed" })).toBeVisible();
  await review(copies[1], "0240000057");
  await button(copies[1], /^Pay GH₵/).click();
  await expect(copies[1]).toHaveURL("/home/my-transactions");
  const orders = await buyer.api.get("/order/allorders");
  expect(orders.map(({ receiver }) => receiver)).toEqual(["0240000057", "0240000056"]);
});
