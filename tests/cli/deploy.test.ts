import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "#tests/built-shop";
import { newOwner } from "./support/owner";

test("one command takes an empty account to a live shop with a bot and an admin", async ({ shop }) => {
  const owner = newOwner();
  const { TELEGRAM_BOT_TOKEN, TELEGRAM_API_URL } = shop.settings;
  const file = owner.envFile({ TELEGRAM_BOT_TOKEN, TELEGRAM_API_URL, PAYSTACK_SECRET_KEY: "sk_live_hush" });
  const admin = ["--admin-phone", "+233 24 555 0101", "--admin-email", "owner@example.com"];
  const { ok, output } = await owner.run("deploy", ...file, ...admin);

  const url = "https://cedi-bundles.owner.workers.dev";
  expect(output).toContain(`${url}/api/webhooks/paystack`);
  expect(output).toContain("https://t.me/CediSandboxBot");
  expect(output).toMatch(/0245550101 is now an Admin\.\n.*\n {2}https:\S+\/reset-password\/\S+/);
  expect(ok).toBe(true);
  const calls = owner.calls().map((call) => call.join(" "));
  expect(calls).toContainEqual(expect.stringContaining("d1 create cedi-bundles --location weur"));
  expect(calls.join("\n")).toMatch(/^d1 migrations apply .*\ndeploy /m);

  const folder = join(owner.home, ".cedi-live");
  const kept = JSON.parse(readFileSync(join(folder, "secrets.json"), "utf8"));
  expect(owner.account().secrets).toMatchObject({
    ...kept,
    SHOP_URL: url,
    PAYSTACK_SECRET_KEY: "sk_live_hush",
  });
  expect(statSync(join(folder, "secrets.json")).mode & 0o077).toBe(0);
  const upload = owner.calls().find(([name]) => name === "deploy");
  expect(existsSync(upload[upload.indexOf("--secrets-file") + 1])).toBe(false);
  for (const name of ["DATA_KEY", "MOMO_SMS_SECRET", "TELEGRAM_WEBHOOK_SECRET", "PAYSTACK_SECRET_KEY"]) {
    expect(kept[name].length).toBeGreaterThan(10);
    expect(output + calls).not.toContain(kept[name]);
  }
  expect(owner.hosts()).toEqual(["127.0.0.1"]);
});
