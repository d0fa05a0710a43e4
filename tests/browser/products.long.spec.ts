import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";
import { phonePhoto } from "./support/pictures";

const EDITOR = "/admin/products?network=airteltigo";
const file = (buffer: Buffer) => ({ name: "logo.png", mimeType: "image/png", buffer });

type Product = { _id: string; network: string };
let original: Product | undefined;

test.beforeEach(async ({ adminApi }) => {
  original = (await adminApi.get<Product[]>("/product")).find(({ network }) => network === "AirtelTigo");
});
test.afterEach(({ adminApi }) => adminApi.put(`/product/${original?._id}`, original));

test("an admin's edits reach an open buy dialog, the cards and the price list", async ({ person, page }) => {
  const buyer = await openLive(
    await person("Agent", { cedis: 20 }),
    "/home/buy/airteltigo?offer=1GB&receiver=0261234567&step=confirm",
  );
  const admin = await openLive(await person("Admin"), "/admin/products");
  await admin.getByLabel("Network").selectOption("AirtelTigo");
  const upload = admin.getByLabel("Upload image");
  await upload.setInputFiles(file(Buffer.from("<script>alert(1)</script>")));
  await expect(admin.getByRole("alert")).toContainText("“logo.png” is not a picture");
  await upload.setInputFiles(await phonePhoto(admin));
  await admin.getByLabel("Note").fill("<i>Slow today</i>");

  await admin.getByLabel("Offer").fill("<b>7GB</b>");
  for (const label of ["Customer Price", "Agent Price", "Super Agent Price"])
    await admin.getByLabel(label, { exact: true }).fill("33");
  await admin.getByRole("button", { name: "Add package" }).click();
  await admin.getByRole("button", { name: "Edit 1GB" }).click();
  await admin.getByLabel("Agent Price", { exact: true }).fill("four");
  await admin.getByRole("button", { name: "Save Changes" }).click();
  await expect(admin.getByRole("alert")).toHaveText(
    "Error saving product! Row 1 (1GB), Agent Price: Price must be a number",
  );
  await expectAccessible(admin);
  await admin.getByLabel("Agent Price", { exact: true }).fill("4.60");
  await admin.getByRole("button", { name: "Update package" }).click();
  await admin.getByRole("button", { name: "Save Changes" }).click();
  await expect(admin.getByRole("status")).toContainText("Product updated successfully");
  await expect(admin.getByText("Unsaved changes")).toBeHidden();

  await expect(buyer.getByRole("dialog")).toContainText(/was GH₵\s4\.30/);
  await expect(buyer.getByRole("button", { name: /^Pay GH₵\s4\.60$/ })).toBeDisabled();
  await expect(buyer.getByRole("dialog")).toContainText("<i>Slow today</i>");
  const image = await page.request.get((await buyer.locator("main img").getAttribute("src")) ?? "");
  expect(image.headers()["cache-control"]).toContain("immutable");
  expect((await image.body()).length).toBeLessThanOrEqual(20_480);

  await buyer.goto("/prices");
  await expect(buyer.getByRole("region", { name: "AirtelTigo" })).toContainText(/1GBGH₵\s4\.60/);
  await page.goto("/prices");
  await expect(page.getByRole("region", { name: "AirtelTigo" })).toContainText(/1GBGH₵\s4\.80.*<b>7GB<\/b>/);
  await expectAccessible(page);
});

test("unsaved edits outlast a change of status and another admin's save", async ({ person, adminApi }) => {
  const admin = await openLive(await person("Admin"), EDITOR);
  await admin.getByLabel("Note").fill("Mine");
  await admin.getByLabel("Status").selectOption("out of stock");
  await expect(admin.getByRole("dialog")).toContainText(
    "Are you sure you want to mark this product as out of stock?",
  );
  await admin.getByRole("button", { name: "Mark as out of stock" }).click();
  await expect(admin.getByRole("status")).toContainText("Product status updated successfully");
  await admin.getByLabel("Network").selectOption("MTN");
  await admin.getByRole("button", { name: "Keep editing" }).click();

  await adminApi.put(`/product/${original?._id}`, { note: "Theirs" });
  await admin.getByRole("button", { name: "Save Changes" }).click();
  await expect(admin.getByRole("alert")).toContainText("Someone else changed this product");
  await admin.getByRole("button", { name: "Keep my edits" }).click();
  await admin.getByRole("button", { name: "Save Changes" }).click();
  await expect(admin.getByText("Product updated successfully")).toBeVisible();
  expect(await adminApi.get("/product")).toContainEqual(
    expect.objectContaining({ note: "Mine", status: "out of stock" }),
  );
});
