import { randomInt } from "node:crypto";
import { expect, expectAccessible, test } from "./support/fixtures";
import { gotoLive, openLive } from "./support/open-live";
import { signIn } from "./support/sign-in";

test("registering keeps what was typed, names the mistake and never leaves the site", async ({ page }) => {
  const serial = randomInt(1_000_000, 9_999_999);
  await page.goto("/register?redirect=/.//elsewhere.invalid");
  await page.getByLabel("Username").fill(`Ama <b>${serial}`);
  await page.getByLabel("Phone Number").fill(`+233 55 ${serial}`);
  await page.getByLabel("Email address").fill(`ama${serial}@example.com`);
  await page.getByLabel("Password", { exact: true }).fill("a long password");
  await page.getByLabel("Confirm Password").fill("another password");
  await page.getByRole("button", { name: "Create Account" }).click();

  await expect(page.getByLabel("Confirm Password")).toHaveAccessibleDescription("Passwords do not match");
  await expect(page.getByLabel("Phone Number")).toHaveValue(`+233 55 ${serial}`);
  await expectAccessible(page);

  await page.getByLabel("Password", { exact: true }).fill("a long password");
  await page.getByLabel("Confirm Password").fill("a long password");
  await page.getByRole("button", { name: "Create Account" }).click();
  await expect(page).toHaveURL("/home");
  await expect(page.getByRole("region", { name: "Wallet balance" })).toContainText(
    `GH₵ 0.00ama <b>${serial}`,
  );
});

test("signing in shows the balance and all four products on a small phone", async ({ page, person }) => {
  const { phone, password } = await person();
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto("/");
  await page.getByLabel("Phone Number").fill(phone);
  await page.getByLabel("Password").fill("not the password");
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByRole("alert")).toHaveText("Wrong phone number or password.");
  await expectAccessible(page);

  await page.getByLabel("Password").fill(password);
  await expect(page.getByLabel("Password")).toHaveAttribute("type", "password");
  await page.getByRole("button", { name: "Show Password" }).click();
  await expect(page.getByLabel("Password")).toHaveAttribute("type", "text");
  await expect(page.getByLabel("Password")).toBeFocused();
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByText("Login successful")).toBeVisible();
  await expect(page.getByRole("link", { name: "Admin" })).toHaveCount(0);
  const cards = page.getByRole("main").getByRole("listitem");
  await expect(cards).toHaveCount(4);
  const last = await cards.last().boundingBox();
  const bar = await page.getByRole("navigation", { name: "Main" }).boundingBox();
  expect(last.y + last.height).toBeLessThanOrEqual(bar.y);
  await expectAccessible(page);

  const cookie = (await page.context().cookies()).find(({ name }) => name === "session");
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: "Lax", path: "/" });
  expect((await page.reload()).headers()).toMatchObject({
    "cache-control": "no-store",
    "content-security-policy": expect.stringContaining("frame-ancestors 'none'"),
    "referrer-policy": "same-origin",
  });
  await expect(page.getByText("Login successful")).toHaveCount(0);
});

const waysToSignOut = {
  "the icon": (page) => page.getByRole("button", { name: "Sign out" }).click(),
  "#signout": (page) => page.goto("/home#signout"),
  // The server's clock stands still, so a reload that lands during the jump sets the timer a day ahead again.
  midnight: (page) =>
    expect(async () => {
      await page.clock.fastForward("24:00:00");
      await expect(page).toHaveURL("/", { timeout: 5000 });
      await expect(page.getByText("Sessions end at midnight.")).toBeVisible();
    }).toPass(),
};
for (const [way, signOut] of Object.entries(waysToSignOut)) {
  test(`${way} ends the session`, async ({ person }) => {
    const user = await person();
    const page = await user.open();
    await page.clock.install();
    await gotoLive(page, "/home");
    await signOut(page);
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
    expect((await user.api.send("GET", "/user/me")).status).toBe(401);
  });
}

test("signing out in one tab signs out the others, which say so and lead back", async ({ person }) => {
  const user = await person();
  const other = await openLive(user, "/home/topup");
  const page = await user.open("/home");
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(other.getByText("Your session has ended. Please sign in again.")).toBeVisible();
  await signIn(other, user);
  await expect(other).toHaveURL("/home/topup");
});

test("an unknown address gets a designed page", async ({ page }) => {
  expect((await page.goto("/no/such/page")).status()).toBe(404);
  await expect(page).toHaveTitle(/Page not found/);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Go to home" }).click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});

test("an agent's page shows what is left after buying at the agent's price", async ({
  person,
  expectBalancedBooks,
}) => {
  const agent = await person("Agent", { cedis: 100 });
  await agent.api.post("/order/create", { network: "MTN", offer: "3GB", receiver: "0240000123" });

  const page = await agent.open("/home");
  await expect(page.getByText("86.60").first()).toBeVisible();
  await expectAccessible(page);
  await expectBalancedBooks();
});
