import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/universal";
import { resetPassword } from "#domain/people/accounts";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { hidden, strikeStyles, struck, workbookOf } from "#tests/workbooks";
import { dayMs } from "#values/dates";
import { importUsers } from "./import-users";
import { planImport } from "./plan-import";
import { readUsers } from "./read-users";

const read = async (text: string) => succeeded(await readUsers(Buffer.from(text)));
const list = (balance: string) =>
  `Balance (GH₵),Level,Phone No.,Full name\n${balance},super-agent,+233 24 111 0001,Ama Serwaa Mensah\n,,551110002,Kofi`;

async function run({ shop }, text: string) {
  const plan = await planImport(shop.db, await read(text));
  const links = [];
  for await (const some of importUsers(shop, plan)) links.push(...some);
  return { ...plan, links };
}

test("running it twice credits once, and a changed balance is only reported", async () => {
  const t = await openShop();
  await run(t, list("120.50"));
  await t.sql("update users set phone = '0249999999' where phone = '0241110001'");
  expect(await run(t, list("120.50"))).toMatchObject({ fresh: [], notes: [] });
  expect((await run(t, list("200"))).notes).toEqual([
    { line: 2, text: expect.stringMatching(/120\.50.*200\.00/) },
  ]);
  expect(
    await t.sql("select level, last_name, balance_pesewas from users where level != 'Admin' order by phone"),
  ).toEqual([
    { level: "SuperAgent", last_name: "Serwaa Mensah", balance_pesewas: 12050 },
    { level: "Customer", last_name: "", balance_pesewas: 0 },
  ]);
  await t.expectBalancedBooks();
});

test("of two runs at once, one fails whole", async () => {
  const t = await openShop();
  const plan = await planImport(t.shop.db, await read(list("5")));
  await importUsers(t.shop, plan).next();
  await expect(importUsers(t.shop, plan).next()).rejects.toThrow("UNIQUE");
  expect(await t.sql("select amount_pesewas from transfers")).toEqual([{ amount_pesewas: 500 }]);
  await t.expectBalancedBooks();
});

test("a link works 13 days later, and whoever has used theirs gets no other", async () => {
  const t = await openShop();
  const { links } = await run(t, list("5"));
  t.clock.now += 13 * dayMs;
  succeeded(await resetPassword(t.shop, links[0].url.split("/").at(-1), "a new password"));
  expect((await run(t, list("5"))).links).toMatchObject([{ phone: "0551110002" }]);
});

test.each(["phone = '0249999999'", "level = 'Admin'"])(
  "an account that has since been given %s gets no link under its listed number",
  async (change) => {
    const t = await openShop();
    await run(t, list("5"));
    await t.sql(`update users set ${change} where phone = '0241110001'`);
    expect((await run(t, list("5"))).links).toMatchObject([{ phone: "0551110002" }]);
  },
);

test("an account that was not imported gets no money and no link", async () => {
  const t = await openShop();
  const done = await run(t, `phone,balance\n${t.admin.phone},50`);
  expect(done).toMatchObject({ links: [], notes: [{ text: expect.stringContaining("not credited") }] });
  expect(await t.balanceOf(t.admin)).toBe(0);
});

test("each bad row is named", async () => {
  const rows = [
    "0241110001,Admin,1",
    "024111,Agent,1",
    "0241110003,Boss,1",
    "0241110004,Agent,1.005.1",
    "0241110005,Agent,1.200",
    "0241110006,Agent,1,200.00",
    "0241110007,Agent,1",
    "241110007,Agent,1",
  ];
  const { problems } = await read(["Our users", "", "phone,level,balance", ...rows].join("\r\n"));
  expect(problems).toEqual(
    [
      [4, "Admin cannot"],
      [5, "10 digits"],
      [6, "Boss"],
      [7, "number of cedis"],
      [8, "thousands"],
      [9, "more cells"],
      [11, "also in row 10"],
    ].map(([line, text]) => ({ line, text: expect.stringContaining(text) })),
  );
});

test.each([
  "1,234.50",
  "1234,5",
  "1.234,50",
  "1 234,50",
  "GH₵ 1,234.50",
  "1234.4999999999998",
  "1.23450E+03",
])("the balance %s is 1,234.50", async (balance) => {
  expect((await read(`phone;wallet\n0241110001;${balance}`)).users).toMatchObject([
    { openingPesewas: 123450 },
  ]);
});

test("totals, units and rules are passed over, but not a balance with no number", async () => {
  const rows = [
    ",,,(GHS)",
    "---,---,,-",
    "0241110001,Ama,Active.,5",
    "Total:,1,,5",
    ",Grand total,,5",
    "```",
  ];
  expect(await read(["phone,name,status,balance", ...rows, ",Sum Yee,,5", ",,,5"].join("\n"))).toMatchObject({
    users: [{ phone: "0241110001", status: "Active", openingPesewas: 500 }],
    problems: [{ line: 8 }, { line: 9 }],
  });
});

test("scientific notation is read only when its digits reach the pesewas", async () => {
  expect(await read("phone,balance\n0241110001,5E-02\n0241110002,5E+02")).toMatchObject({
    users: [{ openingPesewas: 5 }],
    problems: [{ line: 3 }],
  });
});

test("a spreadsheet's error is a bad row, and not a balance of zero", async () => {
  const rows = [
    ["phone", "balance"],
    [241110001, 7],
  ].map((row) => row.map((value) => ({ value })));
  const parts = unzipSync(new Uint8Array(await (await writeXlsxFile(rows).toBlob()).arrayBuffer()));
  const sheet = "xl/worksheets/sheet1.xml";
  parts[sheet] = strToU8(
    strFromU8(parts[sheet]).replace(/<c r="B2".*?<\/c>/, '<c r="B2" t="e"><v>#REF!</v></c>'),
  );
  expect(succeeded(await readUsers(zipSync(parts))).problems).toEqual([
    { line: 2, text: expect.stringContaining("#REF!") },
  ]);
});

test("a workbook's struck row is a bad row, and what it hides is named", async () => {
  const rows = [["phone", "balance"], ["0241110001", 7], hidden("0241110002", 8), [struck("0241110003"), 9]];
  expect(succeeded(await readUsers(workbookOf([{ rows }], { styles: strikeStyles })))).toMatchObject({
    users: [{ phone: "0241110001", openingPesewas: 700 }],
    problems: [{ line: 4, text: expect.stringContaining("struck through") }],
    leftOut: ["1 hidden row was left out."],
  });
  expect(await readUsers(workbookOf([{ rows, state: "hidden" }, {}]))).toMatchObject({
    message: expect.stringContaining("1 hidden sheet was left out."),
  });
});

test("a workbook with a hidden column is refused, since its balances could not be added later", async () => {
  const rows = [
    ["phone", "balance"],
    ["0241110001", 7],
  ];
  const before = '<cols><col min="2" max="2" hidden="1"/></cols>';
  expect(await readUsers(workbookOf([{ rows, before }]))).toMatchObject({
    message: expect.stringContaining("hidden column"),
  });
});
