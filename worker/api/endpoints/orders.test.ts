import { describe, expect, test } from "vitest";
import { oneGb, openShop } from "#tests/open-shop";
import { atOnce } from "#tests/results";

const key = { "Idempotency-Key": "one tap" };

describe("an idempotency key", () => {
  test("sent 50 times at once makes one order, and every reply names it", async () => {
    const { person, balanceOf, sql, expectBalancedBooks } = await openShop({ objects: true });
    const buyer = await person("Customer", { cedis: 50 });

    const replies = await atOnce(50, () => buyer.api.post("/order/create", oneGb, key));

    const [{ reference }, ...others] = await sql("select reference from orders");
    expect(others).toEqual([]);
    for (const reply of replies) expect(reply).toMatchObject({ status: 200, body: { reference } });
    expect(await balanceOf(buyer)).toBe(4500);
    await expectBalancedBooks();
  });

  test("is refused with other content, but not with another spelling of the same", async () => {
    const { person, balanceOf } = await openShop();
    const buyer = await person("Customer", { cedis: 50 });
    const { body: first } = await buyer.api.post("/order/create", oneGb, key);

    const other = await buyer.api.post("/order/create", { ...oneGb, offer: "2GB" }, key);
    const respelt = await buyer.api.post("/order/create", { ...oneGb, receiver: "+233 24 000 0099" }, key);

    expect(other).toMatchObject({ status: 409, body: { code: "key_reused" } });
    expect(respelt.body).toEqual(first);
    expect(await balanceOf(buyer)).toBe(4500);
  });

  test("whose purchase was refused for lack of funds works after a top-up", async () => {
    const { person, fund, expectBalancedBooks } = await openShop();
    const buyer = await person("Customer", { cedis: 4.99 });
    expect(await buyer.api.post("/order/create", oneGb, key)).toMatchObject({
      status: 402,
      body: { code: "insufficient_balance", message: "Insufficient balance. Please top up your wallet." },
    });

    await fund(buyer, 0.01);

    expect((await buyer.api.post("/order/create", oneGb, key)).status).toBe(200);
    await expectBalancedBooks();
  });

  test("belongs to its user, and may be the body's reference", async () => {
    const { person, sql } = await openShop();
    const buyers = [await person("Customer", { cedis: 50 }), await person("Agent", { cedis: 50 })];

    for (const { api } of [...buyers, ...buyers])
      await api.post("/order/create", { ...oneGb, reference: 77 });

    expect(await sql("select user_id as id from orders order by rowid")).toEqual(
      buyers.map(({ id }) => ({ id })),
    );
  });
});

test.each([
  ["Customer", 5],
  ["Agent", 4.5],
  ["SuperAgent", 4.2],
])("a %s pays %d, whatever price, status, owner or level they send", async (level, totalAmount) => {
  const { person, admin } = await openShop();
  const buyer = await person(level, { cedis: 50 });
  const wishes = { price: 0.01, status: "completed", user: admin.id, userLevel: "Admin", balance: 999 };

  const { body } = await buyer.api.post("/order/create", { ...oneGb, ...wishes });

  expect(body).toMatchObject({ totalAmount, status: "pending", user: buyer.id, actionTimestamp: null });
  expect((await buyer.api.get("/user/me")).body).toMatchObject({
    balance: 50 - totalAmount,
    userLevel: level,
  });
});

test("a bad purchase gets a clear refusal and changes nothing", async () => {
  const { person, balanceOf, sql } = await openShop();
  const buyer = await person("Customer", { cedis: 50 });
  await sql("update products set status = 'out of stock' where network = 'Telecel'");
  const cases = [
    [{ ...oneGb, receiver: "024000009" }, 400, "10 digits, and this one has 9"],
    [{ ...oneGb, receiver: "02400000991" }, 400, "10 digits, and this one has 11"],
    [{ ...oneGb, receiver: undefined }, 400, "receiver: this is required"],
    [{ ...oneGb, offer: "7GB" }, 400, "MTN has no 7GB offer"],
    [{ ...oneGb, network: "Glo" }, 400, "network must be one of"],
    [{ ...oneGb, network: "Telecel", offer: "5GB" }, 409, "Telecel is out of stock"],
    [{ ...oneGb, totalAmount: 4.99 }, 409, "The price is now GH₵\u00a05.00"],
    [{ ...oneGb, totalAmount: -5 }, 400, "more than zero"],
    [{ ...oneGb, totalAmount: 5.001 }, 400, "two decimals"],
    [{ ...oneGb, totalAmount: 1e21 }, 400, "at most GH₵\u00a0100,000.00"],
    ['{"network": "MTN",', 400, "not valid JSON"],
    ["[]", 400, "expected object"],
    [" ".repeat(2 * 1024 * 1024 + 1), 413, "at most 2 MB"],
  ];

  for (const [body, status, message] of cases) {
    expect(await buyer.api.post("/order/create", body)).toMatchObject({
      status,
      body: { message: expect.stringContaining(message) },
    });
  }

  expect(await sql("select id from orders")).toEqual([]);
  expect(await balanceOf(buyer)).toBe(5000);
});

test("nobody but its buyer and an admin can read an order", async () => {
  const { person, admin, buy, api } = await openShop();
  const [buyer, stranger] = [await person("Customer", { cedis: 5 }), await person("Agent")];
  const { id, reference } = await buy(buyer);

  for (const name of [id, reference]) {
    const readers = [buyer.api, admin.api, stranger.api, api];
    const replies = await Promise.all(readers.map((reader) => reader.get(`/order/${name}`)));
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 404, 401]);
  }
  expect((await stranger.api.get(`/order/allorders?search=${reference}`)).body).toEqual([]);
  expect((await admin.api.get("/order/allorders")).body).toMatchObject([{ reference }]);
});

test("a list comes newest first, and its Link header leads through every row once", async () => {
  const { person, buy } = await openShop();
  const buyer = await person("Customer", { cedis: 50 });
  const ids = [];
  for (let n = 0; n < 5; n++) ids.unshift((await buy(buyer)).id);

  const pages = [];
  for (let path = "/order/allorders?limit=2"; path; ) {
    const { body, headers } = await buyer.api.get(path);
    pages.push(body.map(({ id }) => id));
    path = /<.*\/api(.*)>; rel="next"/.exec(headers.get("Link"))?.[1];
  }

  expect(pages).toEqual([ids.slice(0, 2), ids.slice(2, 4), ids.slice(4)]);
  expect((await buyer.api.get("/order/allorders?limit=0")).status).toBe(400);
});
