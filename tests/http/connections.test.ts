import { format } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { send } from "#tests/http";
import { insertUser } from "#tests/insert-user";
import { withTemporaryShop } from "#tests/temporary-shop";
import { runProgram } from "../../bin/processes.js";
import { dumpDatabase } from "../../cli/backup/local-dump";
import { packageRoot } from "../../cli/package-root";
import { serviceDescriptions } from "../../server/services";
import { settingsFile } from "../support/settings-file";
import { permissions } from "./permissions/table";

/** Every key has `mark` in it. No stand-in accepts one, so that each service's errors are searched too. */
const mark = "hush0hush";
const keys = {
  paystack: { PAYSTACK_SECRET_KEY: `sk_live_${mark}` },
  datamart: { DATAMART_API_KEY: `dm-${mark}`, DATAMART_WEBHOOK_SECRET: `dm-hook-${mark}` },
  hubnet: { HUBNET_API_KEY: `hub-${mark}` },
  bundleportal: { BUNDLEPORTAL_API_KEY: `bp-${mark}`, BUNDLEPORTAL_WEBHOOK_SECRET: `bp-hook-${mark}` },
  supply: { SUPPLY_API_KEY: `supply-${mark}` },
  sms: { SMS_API_KEY: `sms-${mark}` },
  email: { RESEND_API_KEY: `re_${mark}` },
  telegram: { TELEGRAM_BOT_TOKEN: `2:${mark}` },
};
const pages = Object.keys(permissions).flatMap(
  (door) => /^GET (\/(?:admin|api)[^:{]*)$/.exec(door)?.[1] ?? [],
);
const exports = ["orders", "top-ups", "payouts", "users", "ledger", "suppliers"];

test("no key is in any page, answer, log, export or column, and doctor says which is in use", async () => {
  const seen: [where: string, text: string][] = [];
  const holding = (...words: string[]) =>
    seen.filter(([, text]) => words.some((word) => text.includes(word))).map(([where]) => where);
  for (const level of ["log", "warn", "error"] as const)
    vi.spyOn(console, level).mockImplementation((...parts) => void seen.push(["log", format(...parts)]));
  onTestFinished(() => void vi.restoreAllMocks());
  expect([...Object.keys(keys), "momo"]).toEqual(serviceDescriptions.map(({ name }) => name));

  await withTemporaryShop({}, async (shop) => {
    const { token, password, email } = await insertUser(shop, "Admin");
    const database = await shop.database();
    async function visit(path: string, call = {}) {
      const response = await send(shop.url + path, { session: token, bearer: token, ...call });
      const text = await response.text();
      seen.push([path, JSON.stringify([...response.headers]) + text]);
      return { status: response.status, text };
    }

    const signed = { version: "0", currentPassword: password };
    for (const [service, typed] of Object.entries(keys)) {
      const form = { intent: "save", service, idempotencyKey: service, ...signed, ...typed };
      for (const path of ["/admin/connections", "/admin/connections.data"]) {
        const refused = await visit(`${path}?edit=${service}`, { form: { ...form, currentPassword: "" } });
        expect(refused.text).toContain("Enter your current password");
      }
      expect((await visit("/admin/connections", { form: { ...form, isForced: "on" } })).status).toBe(303);
      await visit("/admin/connections", { form: { intent: `test ${service}`, service } });
      await visit(`/admin/connections?edit=${service}`);
    }
    const form = { intent: "make", service: "momo", idempotencyKey: "momo", ...signed };
    const made = await (
      await send(`${shop.url}/admin/connections?edit=momo`, { session: token, form })
    ).text();
    const [, momoSecret] = /Secret<\/span><code[^>]*>([^<]{20,})</.exec(made);

    // This one is logged, which shows that the log is searched.
    const wrong = {
      intent: "save",
      service: "hubnet",
      idempotencyKey: "wrong",
      version: "1",
      ...keys.hubnet,
    };
    await visit("/admin/connections?edit=hubnet", {
      form: { ...wrong, currentPassword: "not the password" },
    });
    await expect.poll(() => holding("A wrong password")).toEqual(["log"]);

    await visit("/api/user/forget-password", { json: { email } });
    // The Worker's secret would have been accepted, so this shows that the runner has the saved key.
    const refused = database.prepare("select problem from jobs where kind = 'email_reset'");
    await expect.poll(() => refused.first("problem")).toContain("Resend refused the key");
    const untried = database.prepare("select count(*) as count from jobs where kind = 'take_up_connection'");
    await expect.poll(() => untried.first("count")).toBe(0);
    for (const path of pages.filter((one) => one !== "/api/live")) await visit(path);
    for (const list of exports) expect((await visit(`/admin/export/${list}?format=csv`)).status).toBe(200);
    seen.push(["backup", (await dumpDatabase(database)).join("\n")]);

    await shop.stop();
    const lines = Object.entries(shop.settings).map(([name, value]) => `${name}=${value}`);
    const flags = ["--data", shop.dataDir, "--env-file", settingsFile(lines.join("\n"))];
    const doctor = await runProgram(process.execPath, ["--", "bin/cedi-bundles.js", "doctor", ...flags], {
      cwd: packageRoot,
    });
    seen.push(["doctor", doctor.output]);
    expect(doctor.output).toContain(
      "Hubnet uses the HUBNET_API_KEY saved under Connections, and not the Worker's",
    );

    expect(holding("changed HUBNET_API_KEY")).toEqual(
      expect.arrayContaining(["/admin", "/admin/audit", "backup"]),
    );
    expect(holding(mark, momoSecret)).toEqual([]);
  });
});
