import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "#tests/built-shop";
import { openLocalDatabase } from "../../cli/target/databases";
import { newOwner } from "../cli/support/owner";
import { checkAgainstHelp } from "../cli/support/wrangler-help";

const refusal = (text: string) => ({ ok: false, output: expect.stringContaining(text) });

test("an interrupted run, an upgrade and a lost folder all leave one database and one DATA_KEY", async () => {
  const owner = newOwner();
  const folder = join(owner.home, ".cedi-live");
  const admin = ["--admin-phone", "0245550101", "--admin-email", "owner@example.com"];
  owner.changeAccount({ failing: "deploy" });
  expect(await owner.run("deploy", ...owner.envFile({ HUBNET_API_KEY: "k" }))).toEqual(refusal("failed"));
  const { DATA_KEY } = JSON.parse(readFileSync(join(folder, "secrets.json"), "utf8"));
  owner.changeAccount({ failing: null });
  expect((await owner.run("deploy", ...admin)).output).toContain("is now an Admin");
  const { HUBNET_API_KEY, ...secrets } = owner.account().secrets;
  expect([HUBNET_API_KEY, secrets.DATA_KEY]).toEqual(["k", DATA_KEY]);

  rmSync(folder, { recursive: true });
  owner.changeAccount({ failing: "secret list" });
  expect(await owner.run("deploy")).toEqual(refusal("Cloudflare API failed"));
  owner.changeAccount({ failing: null });
  expect(await owner.run("deploy")).toEqual(refusal("already live"));
  const again = await owner.run(
    "deploy",
    ...admin,
    ...owner.envFile({ SHOP_URL: "shop.test", HUBNET_API_KEY: "" }),
  );
  expect(again).toEqual({ ok: true, output: expect.stringContaining("DATA_KEY is untouched") });
  expect(again.output).not.toContain("reset-password");
  expect(owner.account().secrets).toEqual({ ...secrets, SHOP_URL: "https://shop.test" });
  expect(owner.account().databases).toHaveLength(1);
  const recovery = await owner.run("admin", "--remote", "--phone", "024 555 0101");
  expect(recovery).toEqual({
    ok: true,
    output: expect.stringContaining("https://shop.test/reset-password/"),
  });

  const helps = await checkAgainstHelp(owner, [...owner.calls(), ["deploy", "--dry-run"]]);
  expect(Object.keys(helps)).toHaveLength(8);
  expect(helps["d1 create"]).toContain("weur");
  expect(owner.hosts()).toEqual(["127.0.0.1"]);
});

test("deploy leaves the webhook of a bot that is saved under Connections alone", async ({ shop }) => {
  const owner = newOwner();
  expect((await owner.run("deploy")).ok).toBe(true);
  const { d1, close } = await openLocalDatabase(owner.accountDir);
  await d1
    .prepare(`INSERT INTO connections (service, sealed, version, is_restored, was_live, change, changed_by, changed_at)
      VALUES ('telegram', 'a sealed token', 1, 0, 0, 'connected Telegram', 'an admin', 1)`)
    .run()
    .finally(close);
  // Telegram's stand-in would refuse this token, and so fail the command.
  const bot = { TELEGRAM_BOT_TOKEN: "2:another", TELEGRAM_API_URL: shop.settings.TELEGRAM_API_URL };
  const again = await owner.run("deploy", ...owner.envFile(bot));
  expect(again).toEqual({
    ok: true,
    output: expect.stringContaining("the bot that is saved under Connections"),
  });
  expect(owner.hosts()).toEqual(["127.0.0.1"]);
});

test("a dry run builds the real bundle with wrangler itself, connects to nothing and leaves nothing", async () => {
  const owner = newOwner();
  owner.env.CEDI_BUNDLES_WRANGLER = "";
  const { ok, output } = await owner.run("deploy", "--dry-run", ...owner.envFile({ SHOP_URL: "shop.test" }));
  expect(output).toMatch(/Total Upload: \d{3,}[\s\S]*env\.DB[\s\S]*1\/6 [\s\S]*6\/6 /);
  expect(ok).toBe(true);
  expect(owner.hosts()).toEqual([]);
  expect(readdirSync(owner.home)).toEqual(["shop.env"]);
});

test("doctor passes a sound shop, and names each fault of a damaged one with its fix", async ({ shop }) => {
  const owner = newOwner();
  const { DATA_KEY, SHOP_URL, ...services } = shop.settings;
  const keys = { ...services, RESEND_API_KEY: "", PAYSTACK_SECRET_KEY: "" };
  const admin = ["--admin-phone", "0245550101", "--admin-email", "owner@example.com"];
  expect((await owner.run("deploy", ...admin, ...owner.envFile(keys))).ok).toBe(true);
  // The running local shop answers for the live one.
  const doctor = (change) => owner.run("doctor", "--remote", ...owner.envFile({ SHOP_URL, ...change }));

  const sound = await doctor({ TELEGRAM_BOT_TOKEN: "" });
  expect(sound.output).toContain("✓ Keys: DataMart accepts DATAMART_API_KEY.");
  expect(sound).toEqual({ ok: true, output: expect.stringContaining("Found no fault.") });

  const { Miniflare } = await import("miniflare");
  const runtime = new Miniflare({
    modules: true,
    script: "",
    d1Databases: ["DB"],
    defaultPersistRoot: join(owner.accountDir, "state"),
    cf: false,
  });
  await (await runtime.getD1Database("DB")).exec(
    [
      "UPDATE users SET balance_pesewas = 1, status = 'Banned'",
      "DELETE FROM d1_migrations",
      "INSERT INTO jobs (lane, kind, subject, run_at, created_at) VALUES ('sms', 'any', '', 1, 1)",
    ].join("\n"),
  );
  await runtime.dispose();
  const { ok, output } = await doctor({ HUBNET_API_KEY: "hush", PAYSTACK_SECRET_KEY: "sk_live_hush" });
  expect(output.match(/(?<=^✗ )\w+/gm)).toEqual([
    "Settings",
    "Migrations",
    "Admin",
    "Keys",
    "Keys",
    "Bot",
    "Jobs",
    "Books",
  ]);
  expect(output.match(/^ {4}Fix: /gm)).toHaveLength(8);
  expect(output).toContain("Hubnet refuses HUBNET_API_KEY");
  expect(output).not.toMatch(/hush|could not run/);
  expect(ok).toBe(false);
  expect(owner.hosts()).toEqual(["127.0.0.1"]);
});
