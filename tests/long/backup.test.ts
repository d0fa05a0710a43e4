import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "#tests/scratch-folder";
import { dumpDatabase } from "../../cli/backup/local-dump";
import { keyMarkOf } from "../../cli/deploy/secrets";
import { migrate } from "../../cli/local/migrations";
import { packageRoot } from "../../cli/package-root";
import { openLocalDatabase } from "../../cli/target/databases";
import { newOwner } from "../cli/support/owner";
import { checkAgainstHelp } from "../cli/support/wrangler-help";

/** Longer than a statement may be, and full of what could end one. */
const AWKWARD = 'it\'s; a\n"₵" 😀 -- BEGIN; '.repeat(6000);
const refused = (text: string) => ({ ok: false, output: expect.stringContaining(text) });
const restored = { ok: true, output: expect.stringContaining("The books add up.") };

const pauseIn = (d1) => d1.prepare("SELECT value FROM settings WHERE name = 'work_pause'").raw();
const paused = [['{"isPaused":true}']];

async function inShop(dir: string, work) {
  const { d1, close } = await openLocalDatabase(dir);
  return work(d1).finally(close);
}

function makeShop(dir: string) {
  mkdirSync(join(dir, "state"), { recursive: true });
  return inShop(dir, migrate);
}

/** An empty live shop with that key, of which the owner's folder has no copy. */
async function makeLiveShop({ home, accountDir, changeAccount }, DATA_KEY: string) {
  const config = JSON.stringify({ d1_databases: [{ binding: "DB", database_id: "live", remote: true }] });
  mkdirSync(join(home, ".cedi-live"));
  for (const name of ["wrangler.json", "database.json"])
    writeFileSync(join(home, ".cedi-live", name), config);
  const secrets = { DATA_KEY, [`DATA_KEY_IS_${keyMarkOf(DATA_KEY)}`]: "1" };
  changeAccount({ databases: [{ uuid: "live" }], secrets });
  await makeShop(accountDir);
}

test("a shop goes from a folder to the live database and back, whole and paused", async () => {
  const owner = newOwner();
  const { home, accountDir, run, calls, account } = owner;
  const at = (name: string) => join(home, name);
  await makeShop(at("first"));
  await inShop(at("first"), (d1) =>
    d1.prepare("INSERT INTO product_images VALUES ('1', 'image/png', ?)").bind(AWKWARD).run(),
  );
  writeFileSync(at("users.csv"), "Phone,Level,Balance\n0241110001,super agent,120.50\n");
  expect(await run("import-users", "users.csv", "--data", "first", "--links", "links.csv")).toMatchObject({
    ok: true,
  });
  expect(readFileSync(at("links.csv"), "utf8")).toMatch(/024 111 0001,.*\/reset-password\/[\w-]{43},/);
  expect(await run("backup", "--data", "first", "--out", "local.gz")).toMatchObject({ ok: true });

  await makeLiveShop(owner, readFileSync(at("first/data-key"), "utf8"));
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
  const commands = () => calls().map((call) => call.slice(0, 2).join(" "));
  expect(commands()).toEqual(["secret list"]);

  expect(await run("restore", "local.gz", "--remote", "--yes")).toEqual(restored);
  expect(commands().slice(2)).toEqual(["secret bulk", "d1 export", "d1 execute", "secret delete"]);
  expect(account().secrets).not.toHaveProperty("CLOSED_FOR_RESTORE");
  expect(readdirSync(home).filter((name) => name.includes("replaced"))).toHaveLength(1);
  expect(await inShop(accountDir, pauseIn)).toEqual(paused);

  expect(await run("backup", "--remote", "--out", "live.gz")).toMatchObject({ ok: true });
  expect(await run("restore", "live.gz", "--data", "first", "--yes")).toEqual(restored);
  const kept = readdirSync(at("first")).find((name) => name.startsWith("replaced"));
  const records = async (d1) =>
    (await dumpDatabase(d1)).filter((one) => /^INSERT INTO "(users|transfers|product_images)"/.test(one));
  const before = await inShop(at(`first/${kept}`), records);
  expect(before).toHaveLength(3);
  expect(await inShop(at("first"), records)).toEqual(before);

  const [timeTravel] = /d1 time-travel .*/.exec(readFileSync(join(packageRoot, "docs/backups.md"), "utf8"));
  await checkAgainstHelp(owner, [...calls().filter(([name]) => name === "d1"), timeTravel.split(" ")]);
});

test("the live shop stays closed until a recovery ends, and an open one is not recovered by mistake", async () => {
  const owner = newOwner();
  const { accountDir, run, calls, account, changeAccount } = owner;
  const isClosed = () => "CLOSED_FOR_RESTORE" in account().secrets;
  await makeLiveShop(owner, "k".repeat(32));
  expect(await run("backup")).toEqual(refused("Add --remote for the live shop"));
  expect(await run("backup", "--remote", "--data", "d")).toEqual(refused("not both"));
  expect(await run("recover", "--remote")).toEqual(refused("Add --yes"));
  expect(await run("pause", "--remote", "--undo")).toMatchObject({ ok: true });
  expect(await run("backup", "--remote", "--out", "live.gz")).toMatchObject({ ok: true });

  expect(await run("pause", "--remote")).toMatchObject({ ok: true });
  changeAccount({ failing: "d1 export" });
  expect(await run("restore", "live.gz", "--remote", "--yes")).toEqual(refused("still be closed"));
  expect(isClosed()).toBe(true);
  changeAccount({ failing: null, interrupting: "d1 execute" });
  expect(await run("restore", "live.gz", "--remote", "--yes")).toEqual(refused("still be closed"));
  const upload = calls().at(-1);
  expect(existsSync(dirname(upload[upload.indexOf("--file") + 1]))).toBe(false);
  expect([isClosed(), await inShop(accountDir, pauseIn)]).toEqual([true, []]);

  expect(await run("recover", "--remote")).toEqual(restored);
  expect([isClosed(), await inShop(accountDir, pauseIn)]).toEqual([false, paused]);
});

test("a key that was saved after the backup outlives a restore and a rewind of the live shop", async () => {
  const owner = newOwner();
  const { home, accountDir, run } = owner;
  const inLive = (query: string) => inShop(accountDir, (d1) => d1.prepare(query).raw());
  const heldKeys = () => inLive("SELECT sealed, is_restored, was_live FROM connections");
  await makeLiveShop(owner, "k".repeat(32));
  expect(await run("backup", "--remote", "--out", "live.gz")).toMatchObject({ ok: true });
  await inLive(`INSERT INTO connections (service, sealed, version, is_restored, was_live, change, changed_by, changed_at)
    VALUES ('paystack', 'a sealed key', 1, 0, 1, 'connected Paystack', 'an admin', 1)`);
  expect(await run("restore", "live.gz", "--remote", "--yes")).toEqual(restored);
  expect(await heldKeys()).toEqual([["a sealed key", 1, 1]]);

  expect(await run("pause", "--remote")).toMatchObject({ ok: true });
  await inLive("DELETE FROM connections");
  expect(await run("pause", "--remote")).toMatchObject({ ok: true });
  expect(await run("recover", "--remote")).toEqual(restored);
  expect(await heldKeys()).toEqual([["a sealed key", 1, 1]]);
  expect(readdirSync(join(home, ".cedi-live"))).not.toContain("connections.json");
});

test("a later release migrates an older backup, and an earlier one refuses what is newer", async () => {
  const { home, run, runRelease } = newOwner();
  const shop = join(home, "shop");
  await makeShop(shop);
  writeFileSync(join(home, "users.csv"), "Phone,Balance\n0241110001,120.50\n");
  expect(await run("import-users", "users.csv", "--data", shop)).toMatchObject({ ok: true });
  expect(await run("backup", "--data", shop, "--out", "old.gz")).toMatchObject({ ok: true });

  const next = scratchFolder();
  for (const part of ["bin", "dist/cli.js", "migrations", "wrangler.toml", "package.json"])
    cpSync(join(packageRoot, part), join(next, part), { recursive: true });
  symlinkSync(join(packageRoot, "node_modules"), join(next, "node_modules"));
  const migration = "ALTER TABLE users ADD region text;\nUPDATE users SET region = 'Volta';";
  writeFileSync(join(next, "migrations/9999_region.sql"), migration);
  const runNext = (...args: string[]) => runRelease(next, ...args, "--data", shop);

  expect(await runNext("import-users", "users.csv")).toEqual(refused("older than this release"));
  expect(await runNext("restore", "old.gz", "--yes")).toEqual(restored);
  const users = (d1) => d1.prepare("SELECT balance_pesewas, region FROM users").raw();
  expect(await inShop(shop, users)).toEqual([[12050, "Volta"]]);

  expect(await runNext("backup", "--out", "new.gz")).toMatchObject({ ok: true });
  expect(await run("restore", "new.gz", "--data", shop, "--yes")).toEqual(refused("Upgrade first"));
  expect(await run("recover", "--data", shop, "--yes")).toEqual(refused("newer than this release"));
});
