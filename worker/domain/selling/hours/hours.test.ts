import { expect, test } from "vitest";
import { pickUpWaiting } from "#domain/fulfilment/delivery";
import { placeOrders, quoteOrder } from "#domain/selling/orders";
import { funds, openDelivery } from "#tests/open-delivery";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { describeShift, describeWeek, parseClockTime, parseShift, weekdays } from "#values/weekdays";
import { closureAt, hoursWarnings, type OpeningHours } from "./closure";
import { setClosedNow, setOpeningHours, type TypedHours } from "./edit-hours";

/** 4 March 2026, where the test clock starts, is a Wednesday. */
const march = (day: number, time: string): number =>
  Date.parse(`2026-03-${String(day).padStart(2, "0")}T${time}Z`);

const hours: OpeningHours = {
  isClosedNow: false,
  keepsHours: true,
  whenClosed: "queue",
  week: [
    null,
    null,
    null,
    { opens: 480, closes: 1080 },
    { opens: 0, closes: 0 },
    { opens: 0, closes: 60 },
    { opens: 1200, closes: 120 },
  ],
};

test.each([
  [4, "07:59:59.999", "08:00 today"],
  [4, "08:00:00", null],
  [4, "17:59:59.999", null],
  [4, "18:00:00", "00:00 tomorrow"],
  [5, "23:59:59.999", null],
  [6, "00:00:00", null],
  [7, "20:00:00", null],
  [8, "01:59:59.999", null],
  [8, "02:00:00", "08:00 on Wednesday"],
])("on day %i at %s the shop is closed until %s", (day, time, until) => {
  expect(closureAt(hours, march(day, time))?.message.match(/until (.*?)\./)?.[1] ?? null).toBe(until);
});

test("a shop with one day opens again in a week", () => {
  const once = { ...hours, week: hours.week.map((shift, place) => (place === 3 ? shift : null)) };
  expect(closureAt(once, march(4, "18:00:00"))).toMatchObject({ opensAt: march(11, "08:00:00") });
});

test("buyers are warned in the last ten minutes, unless the next shift follows on", () => {
  expect(hoursWarnings(hours, march(4, "17:49:59"))).toEqual([]);
  expect(hoursWarnings(hours, march(4, "17:50:00"))).toEqual([expect.stringContaining("closes at 18:00")]);
  expect(hoursWarnings(hours, march(5, "23:55:00"))).toEqual([]);
});

test("a time is read as people type it", () => {
  const read = (typed: string) => {
    const parsed = parseClockTime(typed, "opens");
    return parsed.ok ? parsed.value : null;
  };
  expect([" 07:30", "730", "6.30 PM", "12am", "24:00", "8"].map(read)).toEqual([450, 450, 1110, 0, 0, 480]);
  expect(["", "24:01", "13pm", "7:60", "noon"].map(read)).toEqual([null, null, null, null, null]);
});

async function open(whenClosed: TypedHours["whenClosed"]) {
  const opened = await openDelivery();
  const typed = {
    keepsHours: true,
    whenClosed,
    week: weekdays.map(() => ({ opens: "10:30", closes: "11:00" })),
  };
  succeeded(await setOpeningHours(opened.shop, opened.admin, typed));
  return { ...opened, typed };
}

test.each([
  ["8am", "5:00", "08:00 to 05:00 the next day (21 hours)"],
  ["8am", "5.30pm", "08:00 to 17:30 (9 hours 30 minutes)"],
  ["23:00", "24:00", "23:00 to 00:00 (1 hour)"],
  ["6", "6", "06:00 to 06:00 the next day (24 hours)"],
])("%s to %s is said back as %s", (opens, closes, words) => {
  expect(describeShift(succeeded(parseShift({ opens, closes }, "Monday")))).toBe(words);
});

test("a week is said back with its like days together, and its closed ones", () => {
  const usual = { opens: 7 * 60, closes: 21 * 60 };
  expect(describeWeek([null, usual, usual, usual, usual, usual, null])).toBe(
    "Sunday closed; Monday to Friday 07:00 to 21:00 (14 hours); Saturday closed",
  );
});

test("an order placed while closed is sent at opening, and not before", async () => {
  const { shop, buyer, send, pass, purchases, expectBalancedBooks } = await open("queue");
  expect(succeeded(await quoteOrder(shop, buyer, oneGb)).warnings).toEqual([
    "The shop is closed until 10:30 today. You can still order, and it will be sent when the shop opens.",
  ]);
  const closed = { takesOrders: true, opensAt: "2026-03-04T10:30:00.000Z" };
  expect((await buyer.api.get("/product")).body[0].closed).toMatchObject(closed);
  expect((await buyer.api.post("/order/bulk/preview", "0240000011 1GB")).body.closed).toMatchObject(closed);
  expect((await buyer.api.post("/order/checkout", oneGb)).body.closed).toMatchObject(closed);
  await send();
  await pass(30 * minuteMs - 1);
  expect(purchases()).toHaveLength(0);
  await pass(1);
  expect(purchases()).toHaveLength(1);
  expect((await buyer.api.get("/product")).body[0].closed).toBeUndefined();
  await expectBalancedBooks();
});

test("a shop that refuses takes no money once closed, and still answers a repeat", async () => {
  const { shop, clock, buyer, balanceOf, expectBalancedBooks } = await open("refuse");
  clock.now = march(4, "10:59:59.999");
  const purchase = { lines: [oneGb], idempotencyKey: "last" };
  const last = succeeded(await placeOrders(shop, buyer, purchase));
  clock.now += 1;
  expect(succeeded(await placeOrders(shop, buyer, purchase)).orders).toEqual(last.orders);
  expect(await quoteOrder(shop, buyer, oneGb)).toMatchObject({ code: "shop_closed" });
  for (const path of ["/order/create", "/order/checkout", "/order/bulk"]) {
    const answer = await buyer.api.post(path, { ...oneGb, rows: [oneGb] });
    expect(answer).toMatchObject({ status: 409, body: { code: "shop_closed" } });
  }
  expect((await buyer.api.post("/recharge/checkout", { amount: 100 })).status).toBe(200);
  expect(await balanceOf(buyer)).toBe(funds - 500);
  await expectBalancedBooks();
});

test("a card payment that settles while orders are refused goes to the wallet", async () => {
  const { clock, buyer, sandbox, runJobs, balanceOf, expectBalancedBooks } = await open("refuse");
  clock.now = march(4, "10:59:00");
  const { reference } = (await buyer.api.post("/order/checkout", oneGb)).body;
  clock.now += minuteMs;
  await sandbox.paystack.pay(reference);
  await runJobs();
  expect((await buyer.api.get(`/payment/${reference}`)).body).toMatchObject({
    status: "paid",
    orderReference: null,
    problem: "The shop was closed when the payment arrived.",
  });
  expect(await balanceOf(buyer)).toBe(funds + 500);
  await expectBalancedBooks();
});

test("the switch stops a send that is already queued, and reopening starts it", async () => {
  const { shop, admin, buyer, buy, runJobs, purchases } = await openDelivery();
  await buy(buyer);
  await pickUpWaiting(shop);
  succeeded(await setClosedNow(shop, admin, true));
  await runJobs();
  expect(purchases()).toHaveLength(0);
  succeeded(await setClosedNow(shop, admin, false));
  await runJobs();
  expect(purchases()).toHaveLength(1);
});

test("only a full admin sets hours, and they must make sense", async () => {
  const { shop, admin, person, typed } = await open("queue");
  const staff = await person("Admin", { isOrdersOnly: true });
  expect(await setClosedNow(shop, staff, true)).toMatchObject({ code: "forbidden" });
  expect(await setOpeningHours(shop, staff, typed)).toMatchObject({ code: "forbidden" });
  expect(await setOpeningHours(shop, admin, { ...typed, week: [] })).toMatchObject({ field: "week" });
  const week = [null, { opens: "8", closes: "25" }];
  expect(await setOpeningHours(shop, admin, { ...typed, week })).toMatchObject({ field: "closesMonday" });
  const saved = succeeded(
    await setOpeningHours(shop, admin, { ...typed, week: [null, { opens: "8", closes: "2" }] }),
  );
  expect(saved.week).toEqual([null, { opens: 480, closes: 120 }, null, null, null, null, null]);
});
