import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";
import { openSection } from "./support/open-section";

const MARKUP = "<img src=x><b>Slow</b>";

// The worker's other tests share this shop.
test.afterEach(async ({ shop }) => {
  const usual = { name: "Cedi Bundles", notice: "", supportChatUrl: "" };
  const database = await shop.database();
  await database
    .prepare("update settings set value = json_patch(value, ?) where name = 'shop'")
    .bind(JSON.stringify(usual))
    .run();
});

test("a notice reaches an open buy screen as text, and leaves the products in view", async ({ person }) => {
  const buyer = await openLive(await person(), "/home");
  await buyer.setViewportSize({ width: 360, height: 640 });
  const admin = await openLive(await person("Admin"), "/admin/extras");
  const form = admin.getByRole("form", { name: "Notice" });
  await form.getByRole("textbox").fill(`${MARKUP}\n${"MTN is slow today. ".repeat(30)}`);
  await form.getByRole("button", { name: "Save Changes" }).click();
  await expect(admin.getByText("Notice message updated successfully")).toBeVisible();
  await expectAccessible(admin);

  await admin.getByRole("link", { name: "Checkout current Notice" }).click();
  const dialog = admin.getByRole("dialog", { name: "PLEASE NOTE" });
  await expect(dialog).toContainText(MARKUP);
  await admin.keyboard.press("Escape");
  await admin.mouse.click(5, 5);
  await dialog.getByRole("link", { name: "Close" }).press("Enter");
  await expect(dialog).toBeHidden();

  const notice = buyer.getByRole("main").getByRole("group");
  await expect(notice).toContainText(MARKUP);
  const lastCard = await buyer.getByRole("main").getByRole("listitem").nth(3).boundingBox();
  const bar = await buyer.getByRole("navigation", { name: "Main" }).boundingBox();
  expect(lastCard.y + lastCard.height).toBeLessThan(bar.y);
  await expectAccessible(buyer);
  await notice.locator("summary").click();
  await expect(notice.getByRole("paragraph")).toBeVisible();

  const menu = buyer.getByRole("navigation", { name: "Main" });
  await menu.getByText("Support", { exact: true }).press("Enter");
  await expect(menu.getByRole("link", { name: "E-mail admin" })).toBeVisible();
  await buyer.keyboard.press("Escape");
  await expect(menu.getByRole("link", { name: "E-mail admin" })).toBeHidden();
});

test("the shop's name and support links are set and reached without scripts", async ({ person, page }) => {
  const admin = await (await person("Admin")).open("/admin/extras", { javaScriptEnabled: false });
  async function save(label: string, text: string) {
    await admin.getByLabel(label).fill(text);
    await admin.getByLabel(label).press("Enter");
  }
  await save("Chat link", "javascript:alert(1)");
  await expect(admin.getByRole("alert")).toContainText("Enter a web link");
  await save("Chat link", "example.com/chat");
  await expect(admin.getByText("Support details updated successfully")).toBeVisible();
  await save("Shop name", MARKUP);
  await expect(admin).toHaveTitle(`Other Info · ${MARKUP}`);

  await admin.goto("/home");
  await admin.getByRole("navigation", { name: "Main" }).getByText("Support", { exact: true }).click();
  await expect(admin.getByRole("link", { name: "Chat with admin" })).toHaveAttribute(
    "href",
    "https://example.com/chat",
  );

  await page.goto("/");
  await expect(page.getByRole("banner")).toContainText(MARKUP);
  await page.getByRole("link", { name: "Support" }).click();
  await expect(page.getByRole("link", { name: "Chat with admin" })).toBeVisible();
  await expectAccessible(page);
});

test("the privacy page and the API's reference can be read signed out", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Privacy" }).click();
  await expect(page.getByText(/erased \d+ days after/)).toBeVisible();
  await expectAccessible(page);
  await page.goto("/api/docs");
  await expect(page.getByRole("heading", { name: "POST /order/create" })).toBeVisible();
  await expectAccessible(page);
});

test("a filter is cleared when its parameter leaves the address", async ({ person }) => {
  const page = await openLive(await person("Admin"), "/admin/finance?status=declined");
  const status = page.getByRole("combobox", { name: "Status", includeHidden: true });
  await openSection(page, "Money", "Topups");
  await expect(status).toHaveValue("");
  await page.goBack();
  await expect(status).toHaveValue("declined");
  await status.focus();
  await page.goForward();
  await expect(status).toHaveValue("");
});
