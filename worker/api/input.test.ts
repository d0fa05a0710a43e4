import { expect, test } from "vitest";
import { openShop } from "#tests/open-shop";

const times = <T>(count: number, item: T): T[] => Array.from({ length: count }, () => item);
const row = { network: "MTN", offer: "1GB", receiver: "0240000011" };

test("a body that holds too much is refused by the limit's name, at every call", async () => {
  const { admin, sql } = await openShop();
  const fields = '--x\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n'.repeat(2500);
  const cases: [path: string, body: unknown, limit: string, headers?: Record<string, string>][] = [
    ["/order/bulk", { rows: times(45_000, {}) }, "2,000 items"],
    ["/order/bulk", { rows: times(2001, row) }, "2,000 items"],
    ["/order/create", { ...row, items: times(45_000, 1) }, "2,000 items"],
    ["/recharge/decline", { ids: times(45_000, null) }, "2,000 items"],
    ["/user/login", { unknown: times(31, times(2000, 0)) }, "60,000 values"],
    ["/user/login", "[".repeat(100_000), "32 levels"],
    ["/user/login", { userPhone: "1 ".repeat(125_001), password: "x" }, "250,000 characters"],
    ["/webhooks/momo-sms", times(45_000, {}), "2,000 items"],
    [
      "/order/bulk/preview",
      `${fields}--x--`,
      "2,500 fields",
      { "Content-Type": "multipart/form-data; boundary=x" },
    ],
  ];

  for (const [path, body, limit, headers] of cases) {
    expect(await admin.api.post(path, body, headers), path).toMatchObject({
      status: 413,
      body: { code: "too_large", message: expect.stringContaining(limit) },
    });
  }
  expect(await sql("select id from orders")).toEqual([]);
});

test("of 2,000 malformed rows, the first is named", async () => {
  const { admin } = await openShop();
  expect(await admin.api.post("/order/bulk", { rows: times(2000, {}) })).toMatchObject({
    status: 400,
    body: { message: "rows.0.network: this is required" },
  });
});

test("2,000 rows with 25 fields of their sender's own get as far as their price, whatever their text holds", async () => {
  const { admin } = await openShop();
  const own = Object.fromEntries(times(25, 0).map((_, n) => [`own${n}`, '\\",[{']));
  const body = { rows: times(2000, { ...row, ...own }), note: ",[".repeat(100_000) };
  expect((await admin.api.post("/order/bulk", body)).body.code).toBe("insufficient_balance");
});

test("a field is measured in characters, however its sender escapes them", async () => {
  const { admin } = await openShop();
  const bodyOf = (note: string) => `{"rows":[${JSON.stringify(row)}],"note":"${note}"}`;
  const longest = "\\/\\u00e9".repeat(125_000);
  expect((await admin.api.post("/order/bulk", bodyOf(longest))).body.code).toBe("insufficient_balance");
  expect((await admin.api.post("/order/bulk", bodyOf(`${longest}x`))).body.code).toBe("too_large");
});
