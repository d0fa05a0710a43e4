import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { oldHashes } from "#tests/old-passwords";
import { migrate } from "../../cli/local/migrations";
import { openLocalDatabase } from "../../cli/target/databases";
import { newOwner } from "../cli/support/owner";

test("the command maps another shop's words, keeps its passwords and debts, and credits nobody twice", async () => {
  const { home, run } = newOwner();
  const [hash] = oldHashes;
  async function inShop(work) {
    const { d1, close } = await openLocalDatabase(join(home, "shop"));
    return work(d1).finally(close);
  }
  mkdirSync(join(home, "shop/state"), { recursive: true });
  await inShop(migrate);
  const rows = [`0241110001,dealer,1,120.50,${hash}`, "0241110002,dealer,1,-20,", "0241110003,admin,1,9,"];
  writeFileSync(join(home, "users.csv"), ["phone,role,status,balance,password", ...rows].join("\n"));
  const importWith = (...flags: string[]) => run("import-users", "users.csv", "--data", "shop", ...flags);
  const mapping = ["--levels", "dealer=Super Agent, admin=leave-out", "--statuses", "1=active"];

  expect(await importWith()).toEqual({
    ok: false,
    output: expect.stringContaining('Add --levels "dealer=?,admin=?"'),
  });
  expect(await importWith("--levels", "admin=Admin")).toEqual({
    ok: false,
    output: expect.stringContaining('cannot use "admin=Admin"'),
  });
  const dryRun = await importWith(...mapping, "--dry-run");
  expect(dryRun.output).toMatch(/Would import 2 users .*120\.50.* Debts .*20\.00.* 1 password/);
  expect(dryRun.output).not.toContain(hash);
  for (const links of ["first.csv", "second.csv"]) {
    expect(await importWith(...mapping, "--links", links)).toMatchObject({ ok: true });
    expect(readFileSync(join(home, links), "utf8").match(/024 111 \d{4}/g)).toEqual(["024 111 0002"]);
  }
  const accounts =
    "select level, balance_pesewas, wallet_debt_pesewas, password_hash from users order by phone";
  expect(await inShop((d1) => d1.prepare(accounts).raw())).toEqual([
    ["SuperAgent", 12050, 0, hash],
    ["SuperAgent", 0, 2000, ""],
  ]);
});
