import { expect, test } from "vitest";
import { localWallets } from "#domain/money/wallet";
import { openShop } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { canMove, orderStatuses } from "#values/statuses";
import { moveOrder, moveOrders } from "./move-orders";
import { getReceipt } from "./receipt";

const routes = {
  pending: [],
  processing: ["processing"],
  completed: ["processing", "completed"],
  rejected: ["rejected"],
};

test("an order moves only as the table of moves allows", async () => {
  const { shop, admin, person, buy, expectBalancedBooks } = await openShop();
  const buyer = await person("Customer", { cedis: 100 });

  for (const from of orderStatuses) {
    for (const to of orderStatuses) {
      const { reference } = await buy(buyer);
      for (const status of routes[from]) succeeded(await moveOrder(shop, admin, reference, { status }));
      const moved = await moveOrder(shop, admin, reference, { status: to });
      expect(moved, `${from} to ${to}`).toMatchObject(
        canMove(from, to) ? { value: { status: to } } : { code: "wrong_status" },
      );
    }
  }
  await expectBalancedBooks();
});

test("ten simultaneous rejections refund once, with a reason on the receipt", async () => {
  const { shop, admin, person, buy, balanceOf, expectBalancedBooks } = await openShop({ objects: true });
  const buyer = await person("Customer", { cedis: 5 });
  const { reference } = await buy(buyer);

  const results = await atOnce(10, () =>
    moveOrder(shop, admin, reference, { status: "rejected", reason: "Number not active" }),
  );

  expect(tally(results)).toEqual({ ok: 1, wrong_status: 9 });
  expect(await balanceOf(buyer)).toBe(500);
  expect(succeeded(await getReceipt(shop, buyer, reference))).toMatchObject({
    order: { status: "rejected", isRefunded: true, reason: "Number not active" },
    timeline: [{ kind: "placed" }, { kind: "rejected" }],
  });
  await expectBalancedBooks();
});

test("a rejection racing a completion ends one way, and is refunded only if it won", async () => {
  const { shop, admin, person, buy, balanceOf, expectBalancedBooks } = await openShop();
  const instance = () => ({ ...shop, wallets: localWallets(() => shop) });

  for (let headStart = 0; headStart < 4; headStart++) {
    const buyer = await person("Customer", { cedis: 5 });
    const { reference } = await buy(buyer);
    succeeded(await moveOrder(shop, admin, reference, { status: "processing" }));
    const move = (status) => moveOrder(instance(), admin, reference, { status });
    const completeLater = async () => {
      for (let trip = 0; trip < headStart; trip++) await balanceOf(buyer);
      return move("completed");
    };

    const results = await Promise.all([move("rejected"), move("rejected"), completeLater()]);

    expect(tally(results)).toEqual({ ok: 1, wrong_status: 2 });
    expect(await balanceOf(buyer)).toBe(results[2].ok ? 0 : 500);
  }
  await expectBalancedBooks();
});

test("a completion whose reply from the database is lost is reported as done", async () => {
  const { shop, admin, person, buy, database, news, expectBalancedBooks } = await openShop();
  const { reference } = await buy(await person("Customer", { cedis: 5 }));
  succeeded(await moveOrder(shop, admin, reference, { status: "processing" }));
  database.failNext("after", /insert into "order_events"/);

  const moved = await moveOrder(shop, admin, reference, { status: "completed" });

  expect(moved).toMatchObject({ value: { status: "completed" } });
  expect(news.at(-1)).toMatchObject({ kind: "orders", records: [{ status: "completed" }] });
  await expectBalancedBooks();
});

test("a buyer cannot move their own order", async () => {
  const { shop, person, buy } = await openShop();
  const buyer = await person("SuperAgent", { cedis: 5 });
  const { reference } = await buy(buyer);

  expect(await moveOrder(shop, buyer, reference, { status: "rejected" })).toMatchObject({
    code: "forbidden",
  });
});

test("the audit log names the buyer of moved orders when there is only one", async () => {
  const { shop, admin, person, buy, sql } = await openShop();
  const [ama, kofi] = [await person("Customer", { cedis: 50 }), await person("Customer", { cedis: 50 })];
  const references = [await buy(ama), await buy(ama), await buy(kofi)].map(({ reference }) => reference);

  succeeded(await moveOrders(shop, admin, references.slice(0, 2), { status: "processing" }));
  succeeded(await moveOrders(shop, admin, references.slice(2), { status: "processing" }));
  succeeded(await moveOrders(shop, admin, references, { status: "completed" }));

  const rows = await sql("select user_id from audit_log where deed like '% order%' order by id");
  expect(rows.map((row) => row.user_id)).toEqual([ama.id, kofi.id, null]);
});
