import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "#tests/built-shop";
import { planSecrets } from "../../cli/deploy/secrets";
import { gatherSettings } from "../../cli/deploy/settings";
import { packageRoot } from "../../cli/package-root";
import { parseArguments } from "../../cli/parse-arguments";
import { settingNames } from "../../server/env";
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

test("a live DATA_KEY is never sent again, and none is invented for a shop that has traded", () => {
  const first = planSecrets({}, [], false);
  const live = Object.keys(first.upload);
  expect(first.upload.DATA_KEY).toHaveLength(43);
  expect(planSecrets(first.keep, live, true).upload).not.toHaveProperty("DATA_KEY");
  expect(planSecrets({}, live, true)).toEqual({ keep: {}, upload: {}, remove: [] });
  expect(() => planSecrets({ DATA_KEY: "another".repeat(5) }, live, true)).toThrow("not the live shop's");
  expect(() => planSecrets({}, [], true)).toThrow("The database has accounts");
  expect(planSecrets(first.keep, [], true).upload).toEqual(first.upload);
});

test("a key is removed before the settings that it needs", () => {
  const blank = { EMAIL_FROM: "", RESEND_API_KEY: "" };
  expect(planSecrets(blank, Object.keys(blank), false).remove).toEqual(["RESEND_API_KEY", "EMAIL_FROM"]);
});

test("a wrong setting is named and never shown, and an address is taken as people type it", async () => {
  const owner = newOwner();
  const gather = (settings) =>
    gatherSettings({ "env-file": join(owner.home, owner.envFile(settings)[1]) }, {});
  for (const [settings, message] of [
    [{ PAYSTACK_KEY: "hush" }, "PAYSTACK_KEY, which is not a setting"],
    [{ RESEND_API_KEY: "hush" }, "EMAIL_FROM is needed with RESEND_API_KEY"],
    [{ DATA_KEY: "hush" }, "DATA_KEY must be"],
    [{ SHOP_URL: "http://hush.example" }, "SHOP_URL must be an https://"],
  ]) {
    const error = await gather(settings).catch((thrown) => thrown);
    expect(error.message).toContain(message);
    expect(error.message).not.toContain("hush");
  }
  expect(await gather({ SHOP_URL: "Shop.Example/", DATA_KEY: "" })).toEqual({
    SHOP_URL: "https://shop.example",
  });
});

test("a switch takes no value, and an argument may stand on either side of it", () => {
  const command = {
    flags: { remote: {}, data: { placeholder: "DIR" } },
    positionals: [{ placeholder: "FILE" }],
  };
  expect(parseArguments(command, ["--remote", "a.sql"])).toEqual([{ remote: "true" }, ["a.sql"]]);
  expect(parseArguments(command, ["a.sql", "--data", "d"])).toEqual([{ data: "d" }, ["a.sql"]]);
  expect(() => parseArguments(command, ["a.sql", "--remote=false"])).toThrow("--remote takes no value");
  expect(() => parseArguments(command, ["--remote"])).toThrow("FILE is missing");
  expect(() => parseArguments(command, ["a", "b"])).toThrow('Did not expect "b"');
});

test("the manual has one row for each setting", () => {
  const page = readFileSync(join(packageRoot, "docs/settings.md"), "utf8");
  const rows = [...page.slice(0, page.indexOf("## The command")).matchAll(/^\| `(\w+)`/gm)];
  expect(rows.map(([, name]) => name).sort()).toEqual([...settingNames].sort());
});
