import { expect, test } from "vitest";
import { moveOrder } from "#domain/selling/orders";
import { deliver } from "#tests/open-earnings";
import { numbered, openGuests } from "#tests/open-guests";
import { atOnce, succeeded, tally } from "#tests/results";
import { dayMs, minuteMs } from "#values/dates";
import { maxLinkSmsInDay, maxRequestsForNumberInDay, sendLinkBySms } from "./request-link";

const payerPhone = "0550000001";

async function openTexts() {
  const opened = await openGuests();
  async function textsTo(phone: string): Promise<string[]> {
    await opened.runJobs(["sms"]);
    return opened.sandbox.sms.sent().flatMap(({ to, text }) => (to === phone ? [text] : []));
  }
  return { ...opened, textsTo };
}

test("each guest hears at once of their own delivery, however many others buy", async () => {
  const opened = await openTexts();
  const { admin, guestOrder, textsTo } = opened;
  const bought = await atOnce(7, (place) => guestOrder({ payerPhone: numbered(place) }));
  for (const { order } of bought) await deliver(opened, order);
  for (const [place, { order }] of bought.entries())
    expect(await textsTo(numbered(place))).toEqual([
      `Your order ${order} is completed: MTN 1GB for 0240000099. Thank you.`,
    ]);
  expect(await textsTo(admin.phone)).toContainEqual(expect.stringContaining(`Buyer: ${numbered(0)} Guest`));
});

test("the payer of a rejected order is sent its link", async () => {
  const { shop, admin, guestOrder, textsTo } = await openTexts();
  const { order, token } = await guestOrder({ payerPhone });
  succeeded(await moveOrder(shop, admin, order, { status: "rejected", reason: "Wrong number" }));
  expect(await textsTo(payerPhone)).toEqual([
    `MTN 1GB for 0240000099 was not delivered. See what to do: ${shop.url}/track/${token}`,
  ]);
});

test("a link goes to the number that paid, once for a double tap, and not before payment", async () => {
  const { shop, api, checkOut, paystack, textsTo } = await openTexts();
  const { token, reference } = await checkOut({ payerPhone });
  const ask = async () => (await api.post(`/guest/order/${token}/link`)).status;
  expect(await ask()).toBe(409);
  await paystack.approve(reference);
  expect(await atOnce(2, ask)).toEqual([200, 200]);
  expect(await textsTo(payerPhone)).toEqual([
    `Your order, MTN 1GB for 0240000099: ${shop.url}/track/${token}`,
  ]);
  expect(await textsTo("0240000099")).toEqual([]);
});

test("a lost link is found by number, with the same answers for a number that has bought nothing", async () => {
  const { api, clock, checkOut, guestOrder, textsTo } = await openTexts();
  const { token } = await guestOrder({ payerPhone });
  await checkOut({ payerPhone });
  const statuses = [];
  for (let tries = 0; tries <= maxRequestsForNumberInDay; tries++) {
    const [known, unknown] = await Promise.all(
      [payerPhone, "0240000099"].map((phone) => api.post("/guest/links", { payerPhone: phone })),
    );
    expect(known.body).toEqual(unknown.body);
    statuses.push(known.status);
    clock.now += minuteMs;
  }
  expect(statuses).toEqual([200, 200, 200, 429]);
  expect(await textsTo(payerPhone)).toEqual(Array(3).fill(expect.stringContaining(token)));
  expect(await textsTo("0240000099")).toEqual([]);
  expect((await api.post(`/guest/order/${token}/link`)).status).toBe(200);
});

test("the shop sends only so many links in a day, and numbers with no order use up none", async () => {
  const { shop, clock, guestOrder, sql } = await openTexts();
  const bought = await atOnce(3, (place) => guestOrder({ payerPhone: numbered(place) }));
  await sql("insert into link_requests values ('earlier', '0', '', ?, ?)", maxLinkSmsInDay - 1, clock.now);
  succeeded(await sendLinkBySms(shop, { payerPhone }));
  const askAll = async () =>
    tally(await atOnce(3, (place) => sendLinkBySms(shop, { payerPhone: numbered(place) })));
  expect(await askAll()).toEqual({ ok: 1, too_many_attempts: 2 });
  // Strangers who ask by number cannot use up the links of those who hold a token.
  succeeded(await sendLinkBySms(shop, { token: bought[0].token }));
  clock.now += dayMs;
  expect(await askAll()).toEqual({ ok: 3 });
});

test("a shop that cannot send SMS says so", async () => {
  const { shop } = await openTexts();
  expect(await sendLinkBySms({ ...shop, services: [] }, { payerPhone })).toMatchObject({
    code: "no_sms_service",
  });
});
