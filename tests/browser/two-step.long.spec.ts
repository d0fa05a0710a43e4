import type { Page } from "@playwright/test";
import { URI } from "otpauth";
import { expect, expectAccessible, test } from "./support/fixtures";
import { signIn } from "./support/sign-in";

async function sendCode(page: Page, code: string, button: string): Promise<void> {
  await page.getByLabel("Code", { exact: true }).fill(code);
  await page.getByRole("button", { name: button }).click();
}

test("an admin turns two-step verification on, signs in with it without scripts, and signs out everywhere", async ({
  person,
}) => {
  const admin = await person("Admin");
  const desk = await admin.open("/admin/user-details", { viewport: { width: 360, height: 640 } });
  await desk.getByRole("button", { name: "Set Up Two-Step Verification" }).click();
  const app = URI.parse((await desk.getByRole("link", { name: "open it there" }).getAttribute("href")) ?? "");
  await expectAccessible(desk);
  await desk.getByLabel("Your password", { exact: true }).fill(admin.password);
  await sendCode(desk, app.generate(), "Turn On");
  const codes = desk.getByRole("list", { name: "Recovery codes" }).getByRole("listitem");
  await expect(codes).toHaveCount(10);
  await expect(codes.first()).toBeInViewport();
  const [first = "", second = ""] = await codes.allTextContents();

  const phone = await admin.open(undefined, { javaScriptEnabled: false, reducedMotion: "reduce" });
  await phone.context().clearCookies();
  await phone.goto("/");
  await signIn(phone, admin);
  await sendCode(phone, "0000 0000 0000 0000", "Sign in");
  await expect(phone.getByRole("alert")).toContainText("That code is wrong");
  await sendCode(phone, first, "Sign in");
  await expect(phone).toHaveURL("/home");

  await phone.goto("/home/user-details");
  await expect(phone.getByText("9 recovery codes left")).toBeVisible();
  await expect(phone.getByRole("listitem").filter({ hasText: "This device" })).toContainText("Chrome on");
  await phone.getByRole("link", { name: "Sign Out Everywhere" }).click();
  await phone.getByRole("button", { name: "Sign Out All" }).click();
  await expect(phone.getByText("You are signed out on every device.")).toBeVisible();
  await expect(desk.getByText("Your session has ended. Please sign in again.")).toBeVisible();

  await signIn(desk, admin);
  await sendCode(desk, app.generate({ timestamp: Date.now() + 30_000 }), "Sign in");
  await expect(desk).toHaveURL("/admin/user-details");
  await desk.getByLabel("Your password", { exact: true }).fill(admin.password);
  await sendCode(desk, second, "Turn Off");
  await expect(desk.getByText("Two-step verification is off.")).toBeVisible();
});
