import type { Page } from "@playwright/test";
import { newPayer, type Payer } from "#tests/payer-phone";
import { formatPhone } from "#values/phone";
import { expect, expectAccessible, test } from "./support/fixtures";
import { chooseBundle, endOrder, expectHeadline, payButton, referenceOn } from "./support/guest";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });
const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name });
/** As when its buyer comes back to the page, which makes it ask at once. */
const comeBack = (page: Page) => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

async function startPaying(page: Page, payer: Payer, bundle?: string, path = "/buy"): Promise<void> {
  await page.goto(path);
  await chooseBundle(page, payer.phone, bundle);
  await payButton(page).click();
  await page.waitForURL(/\/track\//);
}

async function buy(page: Page, payer: Payer, path?: string): Promise<void> {
  await startPaying(page, payer, "MTN 1GB", path);
  await payer.answer("approve");
  await expectHeadline(page, "Paid, being sent");
}

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("a guest is warned of a prefix, pays from another number, and the page follows by itself", async ({
    page,
    shop,
    adminApi,
  }) => {
    const payer = newPayer(shop);
    await page.goto("/buy");
    // A bundle that is ticked under another network is not bought.
    await chooseBundle(page, "", "Telecel 10GB");
    await chooseBundle(page, "+233 20 000 004", "MTN 2GB");
    await page.getByText("Pay from another number").click();
    await page.getByLabel("Number that pays").fill(payer.phone);
    await button(page, "Continue").click();
    const receiver = page.getByLabel("Number to receive the data");
    await expect(receiver).toHaveAccessibleDescription(/has 10 digits/);
    await expect(receiver).toHaveValue("+233 20 000 004");
    await receiver.fill("+233 20 000 0042");
    await button(page, "Continue").click();

    await expect(page.getByRole("main")).toContainText(/020 000 0042.*MTN 2GB.*Fee.*usually on Telecel/s);
    expect(await payer.prompts()).toEqual([]);
    await payButton(page).click();
    await expectHeadline(page, "Approve the payment");
    await page.goBack();
    await payButton(page).click();
    await expectHeadline(page, "Approve the payment");
    expect(await payer.prompts()).toHaveLength(1);
    await payer.answer("approve");
    await expectHeadline(page, "Paid, being sent");

    await page.goto(page.url().replace(/\?.*/, "?check=sending-7"));
    await expect(page.locator("meta[http-equiv=refresh]")).toHaveCount(0);
    await endOrder(page, adminApi, "completed");
    await link(page, "Check again").click();
    await expectHeadline(page, "Delivered");
  });

  test("no page that has a field refreshes itself", async ({ page, shop }) => {
    const refresh = page.locator("meta[http-equiv=refresh]");
    await page.goto(`/buy?show=confirm&network=mtn&offer=1gb&receiver=${newPayer(shop).phone}`);
    await payButton(page).click();
    await expect(refresh).toHaveCount(1);
    await link(page, "Send a new prompt").click();
    await expect(page.getByLabel("Number that pays")).toBeVisible();
    await expect(refresh).toHaveCount(0);
    await page.goto(`/buy?show=confirm&network=telecel&offer=10GB&receiver=${newPayer(shop, "020").phone}`);
    await payButton(page).click();
    await expect(page.getByLabel("One-time code")).toBeVisible();
    await expect(refresh).toHaveCount(0);
  });
});

test("sign-in and the price list lead to the bundle, with its total before paying", async ({
  page,
  person,
}) => {
  await page.goto("/");
  await link(page, "Buy without an account").click();
  await expectHeadline(page, "Buy data");
  const row = (on: Page) => on.getByRole("region", { name: "Telecel" }).getByRole("link", { name: /^10GB/ });
  await page.goto("/prices");
  await row(page).click();
  await page.getByLabel("Number to receive the data").fill("+233 24 000 0042");
  await expect(page.locator("dl")).toContainText(/024 000 0042.*Telecel 10GB.*Fee \(3%\)GH₵.*TotalGH₵/);
  await expect(page.getByText("are usually on MTN")).toBeVisible();
  await expect(payButton(page)).toContainText(await page.locator("#sum").innerText());

  const signedIn = await (await person()).open("/prices");
  await row(signedIn).click();
  await expect(signedIn.getByLabel("Offer")).toHaveValue("10GB");
});

test("on the narrowest phone, every part of a tile chooses that tile", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 1200 });
  await page.goto("/buy");
  const covered = await page.locator("fieldset label:visible").evaluateAll((labels) =>
    labels.flatMap((label) => {
      const { x, y, width, height } = label.getBoundingClientRect();
      const hits = [0.1, 0.2, 0.5, 0.9].map((part) =>
        document.elementFromPoint(x + width * part, y + height * part),
      );
      return hits.every((hit) => label.contains(hit) || hit === label.control) ? [] : label.textContent;
    }),
  );
  expect(covered).toEqual([]);
});

test("a one-time code is asked for, and a wrong one is kept beside its error", async ({ page, shop }) => {
  const payer = newPayer(shop, "020");
  await startPaying(page, payer, "Telecel 10GB");
  const code = page.getByLabel("One-time code");
  await code.fill("000111");
  await button(page, "Continue").click();
  await expect(code).toHaveAttribute("aria-invalid", "true");
  await expect(code).toHaveValue("000111");
  await expectAccessible(page);
  await code.fill(await payer.code());
  await button(page, "Continue").click();
  await expectHeadline(page, "Paid, being sent");
});

test("a declined prompt is tried again on another number, and a second payment goes back", async ({
  page,
  shop,
  expectBalancedBooks,
}) => {
  const [first, second] = [newPayer(shop), newPayer(shop, "027")];
  await startPaying(page, first);
  await expect(page.getByRole("main")).toContainText(/\*170#.*My Approvals/);
  await first.answer("decline");
  await expectHeadline(page, "Not paid");
  await expectAccessible(page);
  await page.getByLabel("Number that pays").fill(second.phone);
  await button(page, /^Try again/).dblclick();
  await expect(page.getByRole("main")).toContainText("*110# on the AirtelTigo phone");
  expect(await second.prompts()).toHaveLength(1);

  await second.answer("approve");
  await expectHeadline(page, "Paid, being sent");
  await first.answer("late");
  await expect(page.getByText(/A second payment arrived.*going back/)).toBeVisible();
  await expectBalancedBooks();
});

test("a slip in the receiver is mended before paying, and the payer stays the payer", async ({
  page,
  shop,
}) => {
  const payer = newPayer(shop);
  await page.goto("/buy");
  await chooseBundle(page, "0240000044");
  await expect(page.locator("dl")).toContainText("Prompt goes to024 000 0044");
  await page.getByText("Pay from another number").click();
  await page.getByLabel("Number that pays").fill(payer.phone);
  await payButton(page).click();
  await link(page, "Change the order").click();
  await page.getByLabel("Number to receive the data").fill("0240000045");
  await expect(page.locator("dl")).toContainText(`Prompt goes to${formatPhone(payer.phone)}`);
  await payButton(page).click();
  await expectHeadline(page, "Approve the payment");
  await payer.answer("approve");
  await expect(page.getByRole("status").first()).toContainText(/Paid, being sent.*024\s000\s0045/);
  await expect(link(page, "Change the order")).toBeHidden();
});

test("while Paystack is down, the page does not claim that a prompt was sent", async ({
  page,
  shop,
  request,
}) => {
  const faults = `${shop.sandboxUrl}/faults/paystack`;
  await request.post(faults, { form: { fault: "down" } });
  try {
    await startPaying(page, newPayer(shop));
    await expectHeadline(page, "Waiting for the prompt");
  } finally {
    await request.post(faults, { form: {} });
  }
});

test("a lost reply, a reload, Back and a double tap prompt once, and buying again works", async ({
  page,
  shop,
}) => {
  const payer = newPayer(shop);
  const loseReply = async (route) => {
    await route.fetch({ maxRedirects: 0 });
    await route.abort();
  };
  await page.goto("/buy");
  await chooseBundle(page, payer.phone);
  await page.route("/buy", loseReply, { times: 1 });
  await payButton(page).click();
  await page.waitForURL(/^chrome-error/).catch(() => undefined);
  await expect.poll(payer.prompts).toHaveLength(1);

  await page.goto("/buy");
  await chooseBundle(page, `+233 ${payer.phone.slice(1)}`);
  await payButton(page).dblclick();
  await expectHeadline(page, "Approve the payment");
  await page.reload();
  await payer.answer("approve");
  await expectHeadline(page, "Paid, being sent");
  await page.goBack();
  await payButton(page).click();
  await expect(page.getByText("you were not charged again")).toBeVisible();
  expect(await payer.prompts()).toHaveLength(1);

  await link(page, /Buy it once more/).click();
  await payButton(page).click();
  await expectHeadline(page, "Approve the payment");
  await payer.answer("approve");
  await page.goBack();
  await chooseBundle(page, payer.phone, "MTN 2GB");
  await payButton(page).click();
  await expectHeadline(page, "Approve the payment");
  expect(await payer.prompts()).toHaveLength(3);
});

test("offline, the form is kept, and tracking says so and then catches up", async ({
  page,
  context,
  shop,
}) => {
  const payer = newPayer(shop);
  await page.goto("/buy");
  await chooseBundle(page, payer.phone);
  await context.setOffline(true);
  await payButton(page).click();
  await expect(page.getByText("You are offline")).toBeVisible();
  await context.setOffline(false);
  await payButton(page).click();
  await expectHeadline(page, "Approve the payment");

  await context.setOffline(true);
  await expect(page.getByText("cannot reach the shop")).toBeVisible();
  await payer.answer("approve");
  await context.setOffline(false);
  await expect(page.getByRole("status").first()).toContainText("Paid, being sent");
  await expect(page.getByText("cannot reach the shop")).toBeHidden();
});

test("a rejected order goes to a corrected number, and rejected again is refunded", async ({
  page,
  shop,
  adminApi,
  expectBalancedBooks,
}) => {
  await buy(page, newPayer(shop));
  await endOrder(page, adminApi, "rejected", "The number is barred");
  await expectHeadline(page, "Not delivered");
  await expect(page.getByRole("main")).toContainText(
    /The number is barred\..*3 to 10 working days.*fee is not returned.*refund starts on/s,
  );
  await expectAccessible(page);
  await page.getByLabel("MTN number").fill("0200000043");
  await button(page, "Send 1GB").click();
  await expect(page.getByText("usually on Telecel")).toBeVisible();
  await button(page, "Send 1GB anyway").click();
  await expect(page.getByRole("status").first()).toContainText(/Paid, being sent.*020\s000\s0043/);

  await endOrder(page, adminApi, "rejected", "Not on MTN");
  await button(page, /^Refund GH₵/).click();
  await expectHeadline(page, "Refund on its way");
  await expectBalancedBooks();
});

test("a guest reports a problem and reads the answer", async ({ page, shop, adminApi, person }) => {
  await buy(page, newPayer(shop));
  await endOrder(page, adminApi, "completed");
  await expectHeadline(page, "Delivered");
  await link(page, "Report a problem").click();
  await page.getByLabel("Cause").selectOption("other");
  await button(page, "Send to the shop").click();
  await expect(page.getByText("A message is required.")).toBeVisible();
  await expect(page.getByLabel("Cause")).toHaveValue("other");
  await page.getByLabel("What went wrong?").fill("<b>No data</b> came");
  await button(page, "Send to the shop").click();
  await expect(page.getByText("<b>No data</b> came")).toBeVisible();

  const admin = await (await person("Admin")).open(`/admin/orders/${await referenceOn(page)}`);
  await admin.getByRole("link", { name: "Reply" }).click();
  await admin.getByRole("dialog").getByRole("textbox").fill("Restart your phone.");
  await admin.getByRole("dialog").getByRole("button", { name: /reply/i }).click();
  await expect(admin.getByText("The shop replied")).toBeVisible();
  await comeBack(page);
  await expect(page.getByText("Restart your phone.")).toBeVisible();
  await expectAccessible(page);
});

test("the phone remembers an order until it is told to forget, and the link comes by SMS", async ({
  page,
  shop,
  request,
}) => {
  const payer = newPayer(shop);
  await buy(page, payer);
  const tracking = page.url();
  await link(page, "My orders").click();
  await expect(link(page, /^MTN 1GB for 024/)).toHaveAttribute("href", new URL(tracking).pathname);
  await expectAccessible(page);
  await button(page, "Forget these orders").click();
  await expect(page.getByText("remembers no orders")).toBeVisible();

  await page.getByLabel("Number that paid").fill(payer.phone);
  await button(page, "Send my link by SMS").click();
  await expect(page.getByText("on the way by SMS")).toBeVisible();
  await expect
    .poll(async () => (await request.get(`${shop.sandboxUrl}/sms/inbox`)).text())
    .toContain(tracking);
});

test("a store keeps its customer, and its name and notice stay text", async ({
  page,
  shop,
  person,
  adminApi,
}) => {
  const agent = await person("Agent");
  const [slug, name] = [`ama-${agent.id.slice(-8)}`, `</title><b>"Ama" & Co`];
  const notice = `<script>alert(1)</script> ${"W".repeat(80)}`;
  const prices = [{ network: "MTN", offer: "1GB", price: 6 }];
  await agent.api.put("/store", { slug, name, notice, whatsapp: "0240000077", prices });
  const strayLinks = () =>
    page
      .locator("a")
      .evaluateAll(
        (links, own) =>
          links.map((one) => one.getAttribute("href")).filter((href) => !new RegExp(own).test(href)),
        `^(/s/${slug}|/track/|https://wa.me/233240000077$)`,
      );

  await page.goto(`/s/${slug}`);
  await expect(page).toHaveTitle(`Buy data · ${name}`);
  await expect(page.getByText(notice)).toBeVisible();
  await expect(page.getByRole("contentinfo")).toContainText("Sold and delivered by Cedi Bundles");
  await expectAccessible(page);
  expect(await strayLinks()).toEqual([]);

  await buy(page, newPayer(shop), `/s/${slug}`);
  await endOrder(page, adminApi, "completed");
  await expectHeadline(page, "Delivered");
  await expect(page.getByRole("banner")).toContainText(name);
  await expect(page.locator("dl")).toContainText(/PriceGH₵\s6\.00FeeGH₵\s0\.18.*Sold byCedi Bundles/);
  // Her own price and her commission.
  expect(await page.content()).not.toMatch(/\b(4\.50|1\.50)\b/);
  expect(await strayLinks()).toEqual([]);
  await page.goto("/buy?show=orders");
  await expect(page.getByText("remembers no orders")).toBeVisible();
});
