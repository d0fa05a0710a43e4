import type { Page } from "@playwright/test";
import { send } from "#tests/http";
import { expect, expectAccessible, type Person, test } from "./support/fixtures";
import { GUEST_BYTES, measurePurchase } from "./support/guest-journey";
import { loseNextReply } from "./support/lose-reply";
import { gotoLive, openLive } from "./support/open-live";
import { inspectImage, phonePhoto, ring, type Upload } from "./support/pictures";
import { COLD_BYTES, REPEAT_BYTES, weigh } from "./support/weigh";

const TAGLINE = "Accra's quickest <b>data</b>, day and night, for any network";

const field = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
const upload = (page: Page, name: string, file: Upload) =>
  field(page, name).getByLabel("Upload image").setInputFiles(file);
const barLogo = (page: Page) => page.locator("header img").getAttribute("src");
const variable = (page: Page, name: string) =>
  page.evaluate((name) => getComputedStyle(document.body).getPropertyValue(name), name);

async function save(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Save Changes" }).click();
  await expect(page.getByText("Everyone sees it")).toBeVisible();
}

/** A grainy photo makes the heaviest logo. Save is tapped while the photo may still be opening. */
async function setLook(admin: Person): Promise<Page> {
  const page = await openLive(admin, "/admin/look");
  await page.getByLabel("Tagline").fill(TAGLINE);
  await page.getByRole("radio", { name: "Blue" }).check();
  await upload(page, "Logo", await phonePhoto(page));
  await save(page);
  return page;
}

test.afterEach(async ({ shop, person }) => {
  await send(`${shop.url}/admin/look`, { session: (await person("Admin")).token, form: { intent: "reset" } });
});

test("a phone's photo becomes an upright logo and icons, everywhere but in a store", async ({
  person,
  page,
}) => {
  const admin = await setLook(await person("Admin"));
  const logo = await barLogo(admin);
  const seen = await inspectImage(admin, logo, [
    [0.5, 0.2],
    [0.5, 0.8],
    [0.03, 0.5],
  ]);
  expect(seen).toEqual({ sizes: "96x96", colours: ["red", "blue", "white"] });
  expect((await page.request.get(logo)).headers()).toMatchObject({
    "cache-control": expect.stringContaining("immutable"),
    "x-content-type-options": "nosniff",
  });

  const devtools = await admin.context().newCDPSession(admin);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  const { icons } = JSON.parse(data);
  expect(errors).toEqual([]);
  expect(icons.map(({ sizes, purpose }) => `${sizes} ${purpose}`)).toEqual([
    "192x192 any",
    "512x512 any",
    "512x512 maskable",
  ]);
  for (const { src, sizes } of icons) expect((await inspectImage(admin, src)).sizes).toBe(sizes);
  expect(
    (
      await inspectImage(admin, icons[2].src, [
        [0.5, 0.18],
        [0.5, 0.3],
      ])
    ).colours,
  ).toEqual(["white", "red"]);
  const touchIcon = await admin.locator("link[rel=apple-touch-icon]").getAttribute("href");
  expect((await inspectImage(admin, touchIcon)).sizes).toBe("180x180");

  for (const [path, accent] of [
    ["/", "--color-accent"],
    ["/prices", "--color-accent"],
    ["/buy", "--accent"],
  ]) {
    await page.goto(path);
    await expect(page.getByText(TAGLINE)).toBeVisible();
    await expect(page.locator("link[rel=icon]")).toHaveAttribute("href", logo);
    expect([await barLogo(page), await variable(page, accent)]).toEqual([logo, "#1750b5"]);
    await expectAccessible(page);
  }

  const agent = await person("Agent");
  const { slug } = await agent.api.put<{ slug: string }>("/store", { name: agent.username });
  await page.goto(`/s/${slug}`);
  expect(await variable(page, "--accent")).toBe("#0a6a63");
  expect(await page.content()).not.toMatch(/product-images|quickest/);
});

test("the page budgets hold with a logo, colour and tagline", async ({ person, page, shop, adminApi }) => {
  await setLook(await person("Admin"));
  const guest = await measurePurchase(page, { shop, adminApi, path: "/buy" });
  console.log(`guest with a look: ${guest.bytes} bytes`);
  expect(guest.bytes).toBeLessThan(GUEST_BYTES);
  for (const path of ["/home", "/home/buy/mtn"]) {
    const buyer = await (await person()).open();
    const [cold, repeat] = [await weigh(buyer, path), await weigh(buyer, path)];
    console.log(`${path} with a look: ${cold} bytes cold, ${repeat} bytes on a repeat visit`);
    await expect(buyer.locator("header img")).toBeVisible();
    expect.soft(cold).toBeLessThan(COLD_BYTES);
    expect.soft(repeat).toBeLessThan(REPEAT_BYTES);
  }
});

test("the preview follows the form, and a change reaches a phone with the service worker", async ({
  person,
}) => {
  const buyer = await (await person()).open("/home", { serviceWorkers: "allow" });
  const admin = await openLive(await person("Admin"), "/admin/look");
  await upload(admin, "Logo", {
    name: "IMG_7.heic",
    mimeType: "image/heic",
    buffer: Buffer.from("ftypheic"),
  });
  await expect(admin.getByRole("alert")).toContainText(
    "“IMG_7.heic” is not a picture that this browser can open.",
  );
  await upload(admin, "Logo", await ring(admin, "white", 900));
  await admin.getByRole("textbox", { name: "Colour", exact: true }).fill("FFCB05");
  const dark = admin.getByRole("figure", { name: "In the dark theme" });
  await expect(dark.getByText("Pay")).toHaveCSS("background-color", "rgb(255, 203, 5)");
  await expect(dark.locator("img")).toBeVisible();
  await loseNextReply(admin);
  await admin.getByRole("button", { name: "Save Changes" }).click();
  await expect(admin.getByRole("alert")).toContainText("The connection was lost");
  await save(admin);
  await expectAccessible(admin);

  const ringAndGround = async () => {
    await buyer.reload();
    return (
      await inspectImage(buyer, await barLogo(buyer), [
        [0.5, 0.2],
        [0.02, 0.02],
      ])
    ).colours;
  };
  await buyer.evaluate(() => navigator.serviceWorker.ready.then(() => null));
  expect(await ringAndGround()).toEqual(["white", "dark"]);
  await expectAccessible(buyer);
  await gotoLive(admin, "/admin/look");
  await upload(admin, "Logo", await ring(admin, "black", 900, "webp"));
  await save(admin);
  expect(await ringAndGround()).toEqual(["dark", "white"]);

  await admin.getByRole("link", { name: "Reset to default" }).click();
  await admin.getByRole("button", { name: "Reset", exact: true }).click();
  await expect(admin.getByRole("textbox", { name: "Colour", exact: true })).toHaveValue("");
  await expect(admin.locator("header img")).toHaveCount(0);
  expect(await variable(admin, "--color-accent")).toBe("#0a6a63");
});

test("without scripts a small file uploads, and a big one is refused by name", async ({ person, page }) => {
  const [small, icon, photo] = [
    await ring(page, "red", 48),
    await ring(page, "red", 512),
    await phonePhoto(page),
  ];
  const admin = await (await person("Admin")).open("/admin/look", { javaScriptEnabled: false });
  const file = (name: string) => admin.locator(`[name=${name}File]`);
  await admin.getByLabel("Tagline").fill("Typed first");
  await file("icon").setInputFiles({ ...photo, buffer: photo.buffer.subarray(0, 102_401) });
  await admin.getByRole("button", { name: "Save Changes" }).click();
  await expect(admin.getByRole("alert")).toContainText("“IMG_2041.jpg” is 101 KB, and the limit is 100 KB.");
  await expect(admin.getByLabel("Tagline")).toHaveValue("Typed first");
  await file("logo").setInputFiles(small);
  await file("icon").setInputFiles(icon);
  await save(admin);
  expect(await (await page.request.get(await barLogo(admin))).body()).toEqual(small.buffer);
  await admin.locator("[name=logoRemove]").check();
  await save(admin);
  await expect(admin.locator("header img")).toHaveCount(0);
  await expect(admin.getByRole("img", { name: "App icon" })).toBeVisible();
  await file("logo").setInputFiles({ ...photo, buffer: Buffer.concat([photo.buffer], 4_000_000) });
  await admin.getByRole("button", { name: "Save Changes" }).click();
  await expect(admin.getByText("“IMG_2041.jpg” is too much to send at once.")).toBeVisible();

  const agent = await person("Agent");
  await agent.api.put("/store", { name: agent.username });
  const store = await agent.open("/home/store", { javaScriptEnabled: false });
  await store.locator("[name=logoFile]").setInputFiles(icon);
  await store.getByRole("button", { name: "Save Changes" }).click();
  await expect(store.getByRole("img", { name: "Logo" })).toBeVisible();
});
