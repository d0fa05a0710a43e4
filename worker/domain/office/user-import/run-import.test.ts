import { expect, test } from "vitest";
import { runDueJobs } from "#domain/kernel/outbox";
import { oldHashes } from "#tests/old-passwords";
import { openShopWithServices } from "#tests/open-services";
import { atOnce, succeeded } from "#tests/results";
import { importerOf, manyUsers } from "#tests/user-files";
import { dayMs } from "#values/dates";
import { maxUploadBytes, maxUploadUsers } from "#values/user-import";
import { checkFile, mapWords } from "./check-import";
import { runImport, startImport } from "./run-import";
import { discardImport, getImportPage, pruneImports } from "./stored-import";

async function open() {
  const opened = await openShopWithServices();
  return { ...opened, ...importerOf(opened) };
}

const importedUsers =
  "select phone, level, status, balance_pesewas, wallet_debt_pesewas from users where phone like '024%' order by 1";

test("the owner maps unknown words without the file, and no mapping makes an Admin", async () => {
  const t = await open();
  const { shop, admin } = t;
  const first = await t.check(
    "phone,role,active,wallet\n0241110001,dealer,1,10\n0241110002,Dealer,0,-4.50\n0241110003,admin,1,9\n0241110004,agent,gone,7",
  );
  expect(first.dryRun.unknownWords.map(({ word, rows }) => `${word} ${rows}`)).toEqual([
    "dealer 2",
    "1 2",
    "0 1",
    "admin 1",
    "gone 1",
  ]);
  const map = async (adminIs: string) => {
    const choices = ["SuperAgent", "Active", "Banned", adminIs, "leave-out"];
    const mapping = first.dryRun.unknownWords.map((word, at) => ({ ...word, choice: choices[at] }));
    succeeded(await mapWords(shop, admin, (await t.current()).id, mapping));
    return t.current();
  };
  expect(await startImport(shop, admin, (await map("Admin")).id)).toMatchObject({
    message: expect.stringContaining("unknown level"),
  });

  const { id, dryRun } = await map("Customer");
  expect(dryRun).toMatchObject({ userCount: 3, creditPesewas: 1900, debtPesewas: 450, skippedCount: 1 });
  expect(await t.sql(importedUsers)).toEqual([]);
  expect(await startImport(shop, admin, first.id)).toMatchObject({
    message: expect.stringContaining("no longer"),
  });
  succeeded(await startImport(shop, admin, id));
  expect(await t.finish()).toMatchObject({ importedCount: 3, creditedPesewas: 1900, owedPesewas: 450 });
  expect((await t.sql(importedUsers)).map(Object.values)).toEqual([
    ["0241110001", "SuperAgent", "Active", 1000, 0],
    ["0241110002", "SuperAgent", "Banned", 0, 450],
    ["0241110003", "Customer", "Active", 900, 0],
  ]);
  await t.expectBalancedBooks();
});

test("a debt comes in once, and the next credit repays it", async () => {
  const t = await open();
  await t.importText("phone,debt\n0241110001,30");
  const [user] = await t.sql("select id from users where phone = '0241110001'");
  await t.fund(user, 50);
  expect((await t.importText("phone,debt\n0241110001,30")).dryRun).toMatchObject({
    userCount: 0,
    notes: { count: 0 },
  });
  expect((await t.check("phone,debt\n0241110001,35")).dryRun.notes.first[0].text).toMatch(
    /debt of.*30\.00.*debt of.*35\.00/,
  );
  expect(await t.reload(user)).toMatchObject({ balancePesewas: 2000, debtPesewas: 0 });
  await t.expectBalancedBooks();
});

test.each(["before", "after"] as const)(
  "a double tap and a call lost %s its commit credit nobody twice",
  async (when) => {
    const t = await open();
    const { id } = await t.check(manyUsers(60));
    (await atOnce(3, () => startImport(t.shop, t.admin, id))).map(succeeded);
    t.database.failNext(when, /insert into "users"/);
    expect(await t.finish()).toMatchObject({ importedCount: 60, creditedPesewas: 9000, missedLines: "" });
    expect(await t.sql("select deed from audit_log where deed like 'started%'")).toHaveLength(1);
    expect(await t.sql("select * from user_import_parts")).toEqual([]);
    await t.expectBalancedBooks();
  },
);

test("a stopped import is resumed by choosing the file again, and a running one is not replaced", async () => {
  const t = await open();
  const { id } = await t.check(manyUsers(60));
  succeeded(await startImport(t.shop, t.admin, id));
  await t.runJobs();
  expect(await t.current()).toMatchObject({ state: "running", importedCount: 50 });
  await expect(t.check(manyUsers(1))).rejects.toThrow("is running");
  succeeded(await discardImport(t.shop, t.admin, id));
  await t.pass(1000);
  expect(await t.importText(manyUsers(60))).toMatchObject({
    importedCount: 10,
    dryRun: { existingCount: 50 },
  });
  expect(await t.sql("select sum(amount_pesewas) as total from transfers")).toEqual([{ total: 9000 }]);
});

test("whoever registers a listed number after the dry run gets no money, and the row is named", async () => {
  const t = await open();
  const { id } = await t.check(manyUsers(3));
  const stranger = await t.person();
  await t.sql("update users set phone = '0241000001' where id = ?", stranger.id);
  succeeded(await startImport(t.shop, t.admin, id));
  expect(await t.finish()).toMatchObject({ importedCount: 2, missedLines: "3 " });
  expect(await t.balanceOf(stranger)).toBe(0);
});

test("a file with a bad row is not imported", async () => {
  const t = await open();
  const { id } = await t.check(`${manyUsers(2)}\n024,1`);
  expect(await startImport(t.shop, t.admin, id)).toMatchObject({ message: "First fix or remove 1 bad row." });
});

test("the stored file is sealed, shows no password, and is gone in a day", async () => {
  const t = await open();
  const shown = JSON.stringify(
    await t.check(`phone,password\n0241110001,${oldHashes[0]}\n0241110002,in-the-clear`),
  );
  expect(shown).not.toMatch(/\$2a\$|in-the-clear/);
  const [{ sealed }] = await t.sql("select sealed from user_import_parts");
  expect(t.shop.vault.open(sealed)).not.toContain("in-the-clear");
  t.clock.now += dayMs + 1;
  await pruneImports(t.shop);
  expect(await t.sql("select id from user_imports union select number from user_import_parts")).toEqual([]);
});

test("staff can take no step of an import", async () => {
  const t = await open();
  const { id } = await t.check(manyUsers(1));
  const staff = await t.person("Admin", { isOrdersOnly: true });
  const answers = await Promise.all([
    getImportPage(t.shop, staff),
    checkFile(t.shop, staff, { name: "", bytes: Buffer.from(manyUsers(1)) }),
    mapWords(t.shop, staff, id, []),
    startImport(t.shop, staff, id),
    discardImport(t.shop, staff, id),
  ]);
  expect(answers).toMatchObject(Array(5).fill({ code: "forbidden" }));
});

test.each([
  ["no bytes", () => "", "Choose a file"],
  ["only headings", () => "phone\n", "no rows"],
  ["too many bytes", () => "x".repeat(maxUploadBytes + 1), "1.5 MB"],
  ["too many users", () => manyUsers(maxUploadUsers + 1), "10,000 users"],
  ["too many lines", () => `phone${"\n".repeat(30_000)}0241110001`, "20,000 rows"],
])("a file with %s is refused", async (_name, text, cause) => {
  await expect((await open()).check(text())).rejects.toThrow(cause);
});

test("the largest file stays inside D1's limits", { tags: ["long"], timeout: 300_000 }, async () => {
  const t = await open();
  const checking = await t.database.measure(() => t.check(manyUsers(maxUploadUsers)));
  expect(checking.calls).toBeLessThan(40);
  expect(checking.largestValueBytes).toBeLessThan(2_000_000);
  succeeded(await startImport(t.shop, t.admin, (await t.current()).id));
  while ((await t.current()).state === "running") {
    const part = await t.database.measure(() => runDueJobs(t.shop, [runImport], "shop"));
    expect(part.calls).toBeLessThan(10);
    expect(part.rowsRead).toBeLessThan(3000);
    t.clock.now += 1000;
  }
  expect(await t.current()).toMatchObject({ importedCount: 10_000, creditedPesewas: 1_500_000 });
  await t.expectBalancedBooks();
});
