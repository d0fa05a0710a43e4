import fc from "fast-check";
import { expect, test } from "vitest";
import { decideTopUp, requestTopUp } from "#domain/money/top-ups";
import { moveOrders, placeOrders } from "#domain/selling/orders";
import { leaseMs } from "#internal/kernel/outbox/run-jobs";
import { openShopWithServices } from "#tests/open-services";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { hourMs } from "#values/dates";
import { toGsm } from "./gsm";
import { setSmsSettings, smsOccasions } from "./sms-settings";

async function openSmsShop(settings = {}) {
  const opened = await openShopWithServices(settings);
  const { shop, admin, sandbox, runJobs, sql } = opened;
  const buyer = await opened.person("Agent", { cedis: 1000 });
  const send = () => runJobs(["sms"]);
  async function move(orders, ...statuses) {
    const references = orders.map(({ reference }) => reference);
    for (const status of statuses) succeeded(await moveOrders(shop, admin, references, { status }));
  }
  async function topUp(status, reason = "") {
    const { reference } = succeeded(await requestTopUp(shop, buyer, { amount: 50 }));
    succeeded(await decideTopUp(shop, admin, reference, { status, reason }));
    await send();
    return reference;
  }
  return {
    ...opened,
    buyer,
    send,
    move,
    topUp,
    textsTo: ({ phone }) => sandbox.sms.sent().flatMap(({ to, text }) => (to === phone ? [text] : [])),
    smsJobs: () => sql("select status, problem from jobs where lane = 'sms'"),
  };
}

test.each(["mnotify", "arkesel"])(
  "each occasion reaches the right person through %s",
  async (SMS_PROVIDER) => {
    const { admin, buyer, buy, move, topUp, textsTo, smsJobs } = await openSmsShop({ SMS_PROVIDER });
    const order = await buy(buyer);
    await move([order], "processing", "completed");
    const [approved, declined] = [
      await topUp("approved"),
      await topUp("declined", "Yɛn got GH₵5 & “no” more…"),
    ];

    expect(textsTo(admin)).toEqual([
      `New order ${order.reference}: MTN 1GB for 0240000099, GHS 4.50. Buyer: ${buyer.phone} ${buyer.username}`,
    ]);
    expect(textsTo(buyer).sort()).toEqual(
      [
        `Your order ${order.reference} is completed: MTN 1GB for 0240000099. Thank you.`,
        `Your top-up ${approved} of GHS 50.00 was approved and added to your wallet.`,
        `Your top-up ${declined} of GHS 50.00 was declined. Reason: Yen got GHS 5 & "no" more...`,
      ].sort(),
    );
    expect(await smsJobs()).toEqual([]);
  },
);

test.each([
  ["purchase", "New order"],
  ["completion", "is completed"],
  ["topUpApproved", "was approved"],
  ["topUpDeclined", "was declined"],
])("switching off %s silences it alone", async (off, words) => {
  const { shop, admin, buyer, buy, move, topUp, sandbox, textsTo } = await openSmsShop();
  const choice = { adminPhone: "+233 20 000 0007", on: smsOccasions.filter((occasion) => occasion !== off) };
  expect(await setSmsSettings(shop, buyer, choice)).toMatchObject({ code: "forbidden" });
  expect(await setSmsSettings(shop, admin, { ...choice, adminPhone: "020" })).toMatchObject({
    field: "adminPhone",
  });
  succeeded(await setSmsSettings(shop, admin, choice));
  await move([await buy(buyer)], "processing", "completed");
  await topUp("approved");
  await topUp("declined");

  expect(sandbox.sms.sent()).toHaveLength(3);
  expect(JSON.stringify(sandbox.sms.sent())).not.toContain(words);
  expect(textsTo({ phone: "0200000007" })).toHaveLength(off === "purchase" ? 0 : 1);
});

test("a lot makes one SMS each way, the buyer's when its last order ends, even in a rejection", async () => {
  const { shop, admin, buyer, move, send, textsTo, smsJobs, expectBalancedBooks } = await openSmsShop();
  const lines = Array.from({ length: 100 }, (_, place) => ({ ...oneGb, receiver: `0241000${100 + place}` }));
  const [last, ...rest] = succeeded(await placeOrders(shop, buyer, { lines })).orders;
  await move(rest, "processing", "completed");
  await send();
  expect(textsTo(admin)).toEqual([expect.stringContaining("100 bundles, GHS 450.00")]);
  expect(textsTo(buyer)).toEqual([]);

  await move([last], "rejected");
  await send();
  expect(textsTo(buyer)).toEqual([
    `Your order ${last.lot}: 99 of 100 bundles delivered. GHS 4.50 for the rest is back in your wallet.`,
  ]);
  expect(await smsJobs()).toEqual([]);
  await expectBalancedBooks();
});

test("orders of a lot that end one by one make one SMS, and a rejected order makes none", async () => {
  const { shop, buyer, buy, move, send, textsTo } = await openSmsShop();
  const lines = Array.from({ length: 7 }, (_, place) => ({ ...oneGb, receiver: `024100000${place}` }));
  for (const order of succeeded(await placeOrders(shop, buyer, { lines })).orders) {
    await move([order], "processing", "completed");
  }
  await move([await buy(buyer)], "rejected");
  await send();
  expect(textsTo(buyer)).toEqual([expect.stringContaining("all 7 bundles delivered")]);
});

test("an SMS says nothing of the person whom an AFA order registers", async () => {
  const { buyer, buy, move, send, sql, sandbox } = await openSmsShop();
  const order = await buy(buyer);
  await move([order], "processing", "completed");
  await sql("update orders set network = 'AFA Registration'");
  await send();
  expect(sandbox.sms.sent().map(({ text }) => text)).toEqual(Array(2).fill(expect.stringContaining("AFA")));
  expect(JSON.stringify(sandbox.sms.sent())).not.toContain(order.receiver);
});

test.each(["drop", "garble"])(
  "an SMS whose reply is lost (%s) is repeated only by an admin",
  async (fault) => {
    const { buyer, buy, send, sandbox, clock, sql, smsJobs } = await openSmsShop();
    sandbox.sms.faults.set(fault, 1);
    await buy(buyer);
    await send();
    clock.now += hourMs;
    await send();
    expect(sandbox.sms.sent()).toHaveLength(1);
    expect(await smsJobs()).toEqual([{ status: "dead", problem: expect.stringContaining("may or may not") }]);

    await sql("update jobs set status = 'waiting', failures = 0 where lane = 'sms'");
    await send();
    expect(sandbox.sms.sent()).toHaveLength(2);
  },
);

test("a runner that takes over a call in flight does not send it again", async () => {
  const { buyer, buy, send, sandbox, clock, smsJobs } = await openSmsShop();
  sandbox.sms.faults.set("stall");
  await buy(buyer);
  const stuck = send();
  await expect.poll(() => sandbox.sms.faults.stalled).toBe(1);
  clock.now += leaseMs;
  await send();
  expect(await smsJobs()).toEqual([
    { status: "dead", problem: expect.stringContaining("stopped while sending") },
  ]);
  sandbox.sms.faults.clear();
  await stuck;
  expect(sandbox.sms.sent()).toHaveLength(1);
});

test("an error with HTTP 200 is shown, and the SMS goes once there is credit", async () => {
  const { buyer, buy, send, sandbox, clock, smsJobs } = await openSmsShop();
  sandbox.sms.faults.set("refuse", 1);
  await buy(buyer);
  await send();
  expect(await smsJobs()).toEqual([
    { status: "waiting", problem: expect.stringMatching(/out of credit.*HTTP 200/) },
  ]);
  clock.now += hourMs;
  await send();
  expect(sandbox.sms.sent()).toHaveLength(1);
  expect(await smsJobs()).toEqual([]);
});

test("any text becomes one part of GSM-7", () => {
  expect(toGsm("Ɔdɔ\u00a0– Zoë’s 😀 [café] ₵2")).toBe("Odo - Zoe's (café) GHS 2");
  const onePart = /^[ -Z_a-z£¥¤§¡¿èéùìòàäöñüåæøßÇØÅÆÉÄÖÑÜΔΦΓΛΩΠΨΣΘΞ]{0,160}$/;
  const anyText = fc.oneof(fc.string({ unit: "binary" }), fc.string({ minLength: 150, maxLength: 400 }));
  fc.assert(fc.property(anyText, (text) => onePart.test(toGsm(text))));
});
