import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { dumpDatabase } from "../../cli/backup/local-dump";
import { openLocalDatabase } from "../../cli/target/databases";
import { ownerIn } from "../cli/support/owner";

/** Longer than a statement may be, and full of what could end one. */
const AWKWARD = 'it\'s; a\n"₵" 😀 -- BEGIN; '.repeat(6000);
const refused = (text: string) => ({ ok: false, output: expect.stringContaining(text) });
const restored = { ok: true, output: expect.stringContaining("The books add up.") };

async function inShop(dir: string, work) {
  const { d1, close } = await openLocalDatabase(dir, true);
  return work(d1).finally(close);
}

test("a shop goes from a folder to the live database and back, whole and paused", async () => {
  test.slow();
  const { home, accountDir, run, calls, account, changeAccount } = ownerIn(test.info().outputPath());
  const at = (name: string) => join(home, name);
  await inShop(at("first"), (d1) =>
    d1.prepare("INSERT INTO product_images VALUES ('1', 'image/png', ?)").bind(AWKWARD).run(),
  );
  writeFileSync(at("users.csv"), "Phone,Level,Balance\n0241110001,super agent,120.50\n");
  expect(await run("import-users", "users.csv", "--data", "first", "--links", "links.csv")).toMatchObject({
    ok: true,
  });
  expect(readFileSync(at("links.csv"), "utf8")).toMatch(/024 111 0001,.*\/reset-password\/[\w-]{43},/);
  expect(await run("backup", "--data", "first", "--out", "local.gz")).toMatchObject({ ok: true });

  const DATA_KEY = readFileSync(at("first/data-key"), "utf8");
  const config = JSON.stringify({ d1_databases: [{ binding: "DB", database_id: "live", remote: true }] });
  mkdirSync(at(".cedi-live"));
  writeFileSync(at(".cedi-live/wrangler.json"), config);
  writeFileSync(at(".cedi-live/secrets.json"), JSON.stringify({ DATA_KEY }));
  changeAccount({ databases: [{ uuid: "live" }], secrets: {} });
  await inShop(accountDir, async () => {});

  writeFileSync(at("short.gz"), readFileSync(at("local.gz")).subarray(0, -20));
  expect(
    await Promise.all([
      run("restore", "short.gz", "--remote", "--yes"),
      run("restore", "users.csv", "--remote", "--yes"),
      run("restore", "local.gz", "--remote"),
      run("restore", "local.gz", "--data", "stranger"),
    ]),
  ).toEqual([
    refused("damaged"),
    refused("was not made by"),
    refused("Add --yes"),
    refused("another DATA_KEY"),
  ]);
  expect(calls()).toEqual([]);

  expect(await run("restore", "local.gz", "--remote", "--yes")).toEqual(restored);
  expect(calls().map((call) => call.slice(0, 2).join(" "))).toEqual([
    "secret bulk",
    "d1 export",
    "d1 execute",
    "secret delete",
  ]);
  expect(account().secrets).toEqual({});
  expect(readdirSync(home).filter((name) => name.includes("replaced"))).toHaveLength(1);
  expect(
    await inShop(accountDir, (d1) =>
      d1.prepare("SELECT value FROM settings WHERE name = 'work_pause'").raw(),
    ),
  ).toEqual([['{"isPaused":true}']]);

  expect(await run("backup", "--remote", "--out", "live.gz")).toMatchObject({ ok: true });
  expect(await run("restore", "live.gz", "--data", "first", "--yes")).toEqual(restored);
  const kept = readdirSync(at("first")).find((name) => name.startsWith("replaced"));
  const records = async (d1) =>
    (await dumpDatabase(d1)).filter((one) => /^INSERT INTO "(users|transfers|product_images)"/.test(one));
  const before = await inShop(at(`first/${kept}`), records);
  expect(before).toHaveLength(3);
  expect(await inShop(at("first"), records)).toEqual(before);
});
