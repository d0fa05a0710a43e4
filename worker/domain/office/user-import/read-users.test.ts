import { expect, test } from "vitest";
import { oldHashes } from "#tests/old-passwords";
import { succeeded } from "#tests/results";
import { workbookOf } from "#tests/workbooks";
import { readUsers } from "./read-users";

const readBytes = async (bytes: Uint8Array) => succeeded(await readUsers(bytes));
const read = (text: string) => readBytes(Buffer.from(text));
const [hash] = oldHashes;
const clean = `phone,name,level,balance,password\n0241110001,Ama Ɔsɛe,Agent,-20.50,${hash}`;

test.each([
  ["no leading zero", Buffer.from(clean.replace("0241", "241"))],
  ["whole scientific notation", Buffer.from(clean.replace("0241110001", "2.33241110001E+11"))],
  [
    "semicolons and decimal commas",
    Buffer.from(`sep=;\n${clean.replaceAll(",", ";").replace("20.50", "20,5")}`),
  ],
  ["UTF-16 and tabs", Buffer.from(`\ufeff${clean.replaceAll(",", "\t")}\r\n`, "utf16le")],
  ["thousands of empty rows at its end", Buffer.from(clean + "\n,,,,".repeat(3000))],
  [
    "a database's headings and NULLs",
    Buffer.from(
      `id,display_name,whatsapp_number,user_email,user_group,account_balance,user_pass\n7,Ama Ɔsɛe,233241110001,NULL,agents,-20.5000,${hash}`,
    ),
  ],
  [
    "a workbook's numbers",
    workbookOf([
      {
        rows: [
          ["Mobile", "Full name", "Role", "Owes (GH₵)", "Password hash", "Email"],
          [241110001, "Ama Ɔsɛe", "AGENT", 20.5, hash, "N/A"],
        ],
      },
    ]),
  ],
])("a file with %s gives the clean file's user", async (_name, bytes) => {
  const [user] = (await read(clean)).users;
  expect(user).toMatchObject({
    phone: "0241110001",
    lastName: "Ɔsɛe",
    openingPesewas: -2050,
    passwordHash: hash,
  });
  expect(await readBytes(bytes)).toMatchObject({
    users: [{ ...user, line: expect.any(Number) }],
    problems: [],
  });
});

test.each(["2.33241E+11", "2,41E+08"])(
  "the number %s has lost digits, and is never guessed",
  async (phone) => {
    expect((await read(`phone;name\n${phone};Ama`)).problems).toMatchObject([
      { text: expect.stringContaining("digits are lost") },
    ]);
  },
);

test.each([
  "-1,234.50",
  "(1,234.50)",
  "(GH₵ 1,234.50)",
  "-GH₵1,234.50",
  "GHS -1234.5",
  "−1 234,50",
  "1234.50-",
  "-1234.4999999999998",
])("the balance %s is a debt of 1,234.50", async (balance) => {
  expect((await read(`phone;balance\n0241110001;${balance}`)).users).toMatchObject([
    { openingPesewas: -123450 },
  ]);
});

test("a balance repays a debt, and a debt that may count twice is a bad row", async () => {
  expect(
    await read("phone,balance,debt\n0241110001,50,20\n0241110002,-20,20\n0241110003,0,-20"),
  ).toMatchObject({
    users: [{ openingPesewas: 3000 }],
    problems: [{ text: expect.stringContaining("twice") }, { text: expect.stringContaining("minus") }],
  });
});

test.each([
  hash.replace("$04$", "$14$"),
  hash.replace("$2a$", "$2x$"),
  hash.slice(0, 50),
  "5f4dcc3b5aa765d61d8327deb882cf99",
  "secret",
])("the password %s is not kept", async (password) => {
  expect((await read(`phone,password\n0241110001,${password}`)).users).toMatchObject([{ passwordHash: "" }]);
});

test("a usual heading wins over a rarer one for the same column", async () => {
  expect(await read("whatsapp,phone\n0551110002,0241110001")).toMatchObject({
    users: [{ phone: "0241110001" }],
    ignoredColumns: ["whatsapp"],
  });
});

test("a code saved as 1.0 is the code 1, and zero in scientific notation is zero", async () => {
  const bytes = Buffer.from("phone,status,balance\n0241110001,1.0,0E+00");
  const { users } = succeeded(await readUsers(bytes, [{ column: "status", word: "1", choice: "Banned" }]));
  expect(users).toMatchObject([{ status: "Banned", openingPesewas: 0 }]);
});

test.each([
  "user_login,billing_phone,_current_woo_wallet_balance\nkofi,0241110001,12.5",
  "_id,phoneNumber,walletBalance.$numberDecimal\nObjectId(64ab),+233241110001,12.5",
  "Phone,Closing balance\n0241110001,12.50,",
])("the balance of %j is read", async (text) => {
  expect((await read(text)).users).toMatchObject([{ phone: "0241110001", openingPesewas: 1250 }]);
});

test("what floating-point sums leave of an emptied wallet is zero", async () => {
  const { users } = await read("phone,balance\n0241110001,7.105427357601002e-15\n0241110002,-3.55E-15");
  expect(users.map(({ openingPesewas }) => openingPesewas)).toEqual([0, 0]);
});

test.each([
  ["Phone,Balance,Notes\n0241110001,1,200,", /more cells/],
  ["Phone,Wallet,\n,Debt,Credit\n0241110001,20,0", /two rows/],
  [",Owing,Paid\nPhone,Balance,Amount\n0241110001,20,0", /two rows/],
  ["Phone,Opening balance,Closing balance\n0241110001,10,30", /mean the same/],
  ['[\n  {\n    "phone": "0241110001",\n    "balance": 12.5\n  }\n]', /JSON or SQL/],
  ["-- phpMyAdmin SQL Dump\nINSERT INTO `users` (`id`, `phone`) VALUES\n(1, '0241110001');", /JSON or SQL/],
])("%j is not guessed at", async (text, cause) => {
  expect(JSON.stringify(await readUsers(Buffer.from(text)))).toMatch(cause);
});

test.each([`${hash},0241110001,,`, `Ama,${hash},,`, `Ama,0241110001,${hash},`])(
  "a hash in another column is a bad row, and is never quoted: %#",
  async (row) => {
    const list = await read(`name,phone,role,password\n${row}`);
    expect(list.problems).toMatchObject([{ text: expect.stringContaining("another column") }]);
    expect(JSON.stringify(list)).not.toContain(hash.slice(7, 30));
  },
);
