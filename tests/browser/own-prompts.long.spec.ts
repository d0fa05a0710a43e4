import { newPayer } from "#tests/payer-phone";
import { expect, expectAccessible, test } from "./support/fixtures";
import { holdScripts } from "./support/hold-scripts";
import { loseNextReply } from "./support/lose-reply";
import { openLive } from "./support/open-live";
import { latestPrompt } from "./support/payer-phone";
import { pressInDialog } from "./support/press";

test("the payment's page follows a declined prompt, a new one and a second approval", async ({
  person,
  shop,
  expectBalancedBooks,
}) => {
  const user = await person();
  const page = await openLive(user, "/home/buy/telecel");
  await page.getByLabel("Offer").selectOption({ index: 1 });
  await page.getByLabel("Receiver").fill("0200000043");
  await page.getByRole("button", { name: "Pay without wallet" }).click();
  await page.getByRole("button", { name: /^Prompt my phone/ }).click();
  await expect(page.getByRole("heading", { name: "No prompt on your phone?" })).toBeVisible();
  await expectAccessible(page);

  const first = await latestPrompt(page, shop, user.phone);
  await first.getByRole("button", { name: "Decline" }).click();
  await expect(page.getByText("The payment did not go through.")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Number that pays").fill("054 000");
  await page.getByLabel("Number that pays").press("Enter");
  await expect(page.getByLabel("Number that pays")).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("Number that pays").fill("0540000043");
  await page.getByRole("button", { name: "Send a new prompt" }).dblclick();
  await expect(page.getByText("054 000 0043 on MTN")).toBeVisible();
  await (await latestPrompt(page, shop, "0540000043")).getByRole("button", { name: "Approve" }).click();
  await expect(page.getByRole("link", { name: "See your order" })).toBeVisible();

  await first.getByRole("button", { name: "Pay it late" }).click();
  await expect(page.getByText(/was added to your wallet/)).toBeVisible();
  expect(await user.api.get("/order/allorders")).toHaveLength(1);
  await expectBalancedBooks();
});

test("an AFA registration whose answer is lost prompts once, and not again while Paystack is down", async ({
  person,
  shop,
  request,
}) => {
  const user = await person();
  const page = await openLive(user, "/home/buy/afa");
  const details = {
    "Full Name": "Esi Test",
    "Phone Number": "0240000057",
    "Ghana Card": "GHA-718293646-7",
    "Date of Birth": "2/4/1991",
    Location: "Ho",
  };
  for (const [label, value] of Object.entries(details)) await page.getByLabel(label).fill(value);
  await pressInDialog(page, "Pay without wallet");
  await expect(page.getByRole("dialog", { name: "Confirm purchase" })).toBeVisible();
  await loseNextReply(page);
  await pressInDialog(page, /^Prompt my phone/);
  await expect(page.getByText("The connection was lost")).toBeVisible();
  await pressInDialog(page, /^Prompt my phone/);

  await page.getByText("Send again, or change the number").click();
  await request.post(`${shop.sandboxUrl}/faults/paystack`, { form: { fault: "down" } });
  await page.getByRole("button", { name: "Send a new prompt" }).click();
  await expect(page.getByText("no new prompt was sent")).toBeVisible();
  await request.post(`${shop.sandboxUrl}/faults/paystack`, { form: {} });

  const prompt = await latestPrompt(page, shop, user.phone);
  await expect(prompt.page().getByRole("article", { name: user.phone })).toHaveCount(1);
  await prompt.getByRole("button", { name: "Approve" }).click();
  await expect(page.getByRole("link", { name: "See your order" })).toBeVisible();
});

for (const javaScriptEnabled of [true, false]) {
  test(`the first prompt can go to another number, and Enter spends no wallet money, ${javaScriptEnabled ? "with" : "without"} scripts`, async ({
    person,
    shop,
  }) => {
    const user = await person("Customer", { cedis: 20 });
    const page = await user.open(undefined, { javaScriptEnabled, reducedMotion: "reduce" });
    const number = page.getByLabel("Number that pays");
    for (const path of [
      "/home/buy/mtn?offer=1GB&receiver=0240000058&step=confirm",
      "/home/topup?amount=50&instant",
    ]) {
      const payer = newPayer(shop);
      await page.goto(path);
      await page.getByText("Pay from another number").click();
      await pressInDialog(page, /^Send prompt/);
      await expect(number).toHaveAttribute("aria-invalid", "true");
      if (javaScriptEnabled) await expectAccessible(page);
      await number.fill(`+233 ${payer.phone.slice(1)}`);
      await number.press("Enter");
      await expect(page.getByText("Waiting for approval")).toBeVisible();
      expect(await payer.prompts()).toHaveLength(1);
    }
    expect(await (await latestPrompt(page, shop, user.phone)).count()).toBe(0);
    expect(await user.api.get("/user/me")).toMatchObject({ balance: 20 });
  });
}

test("the pay buttons stay where they are when scripts arrive", async ({ person }) => {
  const user = await person("Customer", { cedis: 20 });
  const path = "/home/buy/mtn?offer=1GB&receiver=0240000059&step=confirm";
  const page = await user.open(undefined, { reducedMotion: "reduce" });
  const sendScripts = await holdScripts(page);
  await page.goto(path, { waitUntil: "commit" });
  await expect(page.getByRole("contentinfo")).toBeAttached();
  const pay = page.getByRole("button", { name: /^Pay GH₵/ });
  await expect(pay).toBeInViewport();
  const place = await pay.boundingBox();

  sendScripts();
  await expect(page.getByRole("button", { name: "Add to cart" })).toBeEnabled();
  expect(await pay.boundingBox()).toEqual(place);

  const plain = await user.open(path, { javaScriptEnabled: false });
  await expect(plain.getByRole("button", { name: /^Pay GH₵/ })).toBeVisible();
  await expect(plain.getByText("Add to cart")).toBeHidden();
});
