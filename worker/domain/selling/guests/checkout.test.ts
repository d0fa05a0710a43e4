import { describe, expect, test } from "vitest";
import { listPayments, returnFromCheckout, verifyAgain } from "#domain/selling/checkout";
import { setClosedNow } from "#domain/selling/hours";
import { saveStore, setStoreRules, suspendStore } from "#domain/selling/stores";
import { numbered, openGuests } from "#tests/open-guests";
import { oneGb, openShop } from "#tests/open-shop";
import { openStore } from "#tests/open-store";
import { atOnce, succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { promptAgain } from "./guest-prompts";
import { getGuestShop, offersGuests } from "./guest-shop";

/** An Agent's store sells MTN 1GB at GH₵ 6.00, of which 1.50 is hers. */
async function openWithStore(edit = {}) {
  const opened = await openGuests();
  const agent = await opened.person("Agent");
  const { slug } = await openStore(opened.shop, agent, edit);
  const sales = () =>
    opened.sql("select price_pesewas, commission_pesewas, store_id, payer_phone from orders");
  return { ...opened, agent, store: slug, sales };
}

describe("a guest's checkout", () => {
  test("prompts the receiver's phone, and becomes an order once it is approved", async () => {
    const { api, paystack, expectBalancedBooks } = await openGuests();
    const { body } = await api.post("/guest/checkout", { ...oneGb, totalAmount: 5 });
    const { reference, transaction } = paystack.lastPrompt(oneGb.receiver);
    expect(body).toEqual({ token: expect.stringMatching(/^\w{32}$/), reference, amount: 5.15, fee: 0.15 });
    expect(transaction.amount).toBe(515);
    const tracked = async () => (await api.get(`/guest/order/${body.token}`)).body;
    expect(await tracked()).toMatchObject({
      status: "awaiting_payment",
      refund: null,
      prompt: { state: "waiting" },
    });
    await paystack.approve(reference, { quietly: true });
    expect(await tracked()).toMatchObject({ status: "pending", refund: null, prompt: null });
    await expectBalancedBooks();
  });

  test.each([
    [{ payerPhone: "+233 27 000 0001" }, "0270000001", "AirtelTigo"],
    [{ payerPhone: " ", payerNetwork: "" }, oneGb.receiver, "MTN"],
    [{ payerNetwork: "vodafone" }, oneGb.receiver, "Telecel"],
    [{ payerPhone: "0290000001" }, "0290000001", "MTN"],
  ])("with %o prompts %s on %s", async (payer, phone, network) => {
    const { checkOut, paystack } = await openGuests();
    await checkOut(payer);
    expect(paystack.lastPrompt()).toMatchObject({ phone, network });
  });

  test.each([
    [{ receiver: "024000" }, 400, "receiver"],
    [{ payerPhone: "mum" }, 400, "payerPhone"],
    [{ payerNetwork: "Glo" }, 400, "payerNetwork"],
    [{ network: "Glo", receiver: "0290000001" }, 400, "network"],
    [{ network: "AFA Registration" }, 400, "network"],
    [{ offer: "999GB" }, 400, "offer"],
    [{ totalAmount: -5 }, 400, "totalAmount"],
    [{ totalAmount: 5.15 }, 409, undefined],
    [{ store: "nobody" }, 404, undefined],
  ])("refuses %o, and prompts nobody", async (change, status, field) => {
    const { api, paystack, sql } = await openGuests();
    const answer = await api.post("/guest/checkout", { ...oneGb, ...change });
    expect([answer.status, answer.body.field]).toEqual([status, field]);
    expect(paystack.prompts).toEqual([]);
    expect(await sql("select * from guest_checkouts")).toEqual([]);
  });

  test("is not offered without Paystack, when switched off, or while the shop takes no orders", async () => {
    const bare = await openShop({ ports: { services: [] } });
    expect(await offersGuests(bare.shop)).toBe(false);
    expect(await getGuestShop(bare.shop, null)).toMatchObject({ code: "card_not_offered" });
    expect((await bare.api.post("/guest/checkout", oneGb)).status).toBe(409);

    const { shop, admin, tryCheckOut, sql, paystack } = await openGuests();
    expect(await offersGuests(shop)).toBe(true);
    succeeded(await setClosedNow(shop, admin, true));
    await sql(
      "update settings set value = json_set(value, '$.whenClosed', 'refuse') where name = 'opening_hours'",
    );
    expect(await tryCheckOut()).toMatchObject({ code: "shop_closed" });
    succeeded(await setStoreRules(shop, admin, { allowsGuests: false }));
    expect(await offersGuests(shop)).toBe(false);
    expect(await tryCheckOut()).toMatchObject({ code: "forbidden" });
    expect(paystack.prompts).toEqual([]);
  });

  test("takes mobile money only, and never opens a page that takes cards", async () => {
    const { api, calls } = await openGuests();
    await api.post("/guest/checkout", { ...oneGb, channel: "card", card: { number: "4084084084084081" } });
    expect(calls.map(({ url }) => new URL(url).pathname)).toEqual(["/paystack/api/charge"]);
    expect(calls[0].body).toContain("mobile_money");
    expect(calls[0].body).not.toContain("4084084");
  });

  test("finds the price, the commission and the fee itself, whatever the caller sends", async () => {
    const { api, shop, person, agent, store, paystack, sales } = await openWithStore();
    await openStore(shop, await person("Agent"), { prices: [{ network: "MTN", offer: "1GB", price: 4.6 }] });
    const claims = { price: 1, amount: 1, fee: 0, commission: 4, storeId: "other" };
    expect((await api.post("/guest/checkout", { ...oneGb, store, totalAmount: 4.6 })).body.code).toBe(
      "price_changed",
    );
    const { body } = await api.post("/guest/checkout", { ...oneGb, ...claims, store });
    expect(body).toMatchObject({ amount: 6.18, fee: 0.18 });
    await paystack.approve(body.reference);
    expect(await sales()).toEqual([
      { price_pesewas: 600, commission_pesewas: 150, store_id: agent.id, payer_phone: oneGb.receiver },
    ]);
  });

  test("prompts nobody when the prices and settings cannot be read", async () => {
    const { database, tryCheckOut, paystack } = await openGuests();
    database.failNext("before", /from "settings"/);
    await expect(tryCheckOut()).rejects.toThrow();
    expect(paystack.prompts).toEqual([]);
  });

  test("sends Paystack only ASCII, whatever the store and the offer are called", async () => {
    const { sql, store, checkOut, track, calls } = await openWithStore({ name: "Ama’s Data — Kasoa ɛ" });
    await sql("update packages set offer = '1GB — Fast' where offer = '1GB'");
    const { token } = await checkOut({ store, offer: "1GB — Fast" });
    expect(calls[0].body).toMatch(/^[ -~]+$/);
    expect((await track(token)).prompt.state).toBe("waiting");
  });

  test("keeps its price and commission when they change before payment, also for another try", async () => {
    const { shop, agent, store, checkOut, sql, paystack, sales, expectBalancedBooks } = await openWithStore();
    const { token } = await checkOut({ store });
    succeeded(await saveStore(shop, agent, { prices: [{ network: "MTN", offer: "1GB", price: 6.5 }] }));
    await sql("update packages set price_agent_pesewas = price_agent_pesewas + 30");
    succeeded(await promptAgain(shop, token, { payerPhone: "0550000001" }));
    await paystack.approve(paystack.lastPrompt("0550000001").reference);
    expect(paystack.lastPrompt().transaction.amount).toBe(618);
    expect(await sales()).toEqual([
      { price_pesewas: 600, commission_pesewas: 150, store_id: agent.id, payer_phone: "0550000001" },
    ]);
    await expectBalancedBooks();
  });
});

describe("an idempotency key", () => {
  test("makes a double tap one prompt with one answer, even after the price has changed", async () => {
    const { checkOut, paystack, sql } = await openGuests();
    const answers = await atOnce(5, () => checkOut({ idempotencyKey: "1", expectedTotal: 5 }));
    await sql("update packages set price_customer_pesewas = price_customer_pesewas + 100");
    answers.push(await checkOut({ idempotencyKey: "1", expectedTotal: 5, receiver: "+233 24 000 0099" }));
    expect(answers).toEqual(Array(6).fill(answers[0]));
    expect(paystack.prompts).toHaveLength(1);
  });

  test("belongs to its payer, and is refused for other content", async () => {
    const { checkOut, tryCheckOut, paystack } = await openGuests();
    const [one, other] = await atOnce(2, (place) =>
      checkOut({ idempotencyKey: "1", payerPhone: numbered(place) }),
    );
    expect(one.token).not.toBe(other.token);
    const reused = await tryCheckOut({ idempotencyKey: "1", payerPhone: numbered(0), offer: "2GB" });
    expect(reused).toMatchObject({ code: "key_reused" });
    expect(paystack.prompts).toHaveLength(2);
  });

  test("that is short gives its token only to the same address, and a long one to any", async () => {
    const { checkOut, tryCheckOut } = await openGuests();
    await checkOut({ idempotencyKey: "1", address: "192.0.2.1" });
    expect(await tryCheckOut({ idempotencyKey: "1", address: "192.0.2.2" })).toMatchObject({
      code: "key_reused",
    });
    const idempotencyKey = crypto.randomUUID();
    const first = await checkOut({ idempotencyKey, address: "192.0.2.1" });
    expect(await checkOut({ idempotencyKey, address: "192.0.2.2" })).toEqual(first);
  });
});

describe("settling", () => {
  test.each([false, true])(
    "webhook, poll and sweep race to one order and one commission (objects: %s)",
    async (objects) => {
      const real = objects ? (await openShop({ objects })).shop : undefined;
      const { shop, store, checkOut, track, paystack, pass, sales, sql, expectBalancedBooks } =
        await openWithStore();
      if (real) shop.wallets = real.wallets;
      const { token, reference } = await checkOut({ store });
      await paystack.approve(reference, { quietly: true });
      paystack.faults.set("repeat");
      await Promise.all([pass(minuteMs), paystack.pay(reference), atOnce(5, () => track(token))]);
      expect(await sales()).toHaveLength(1);
      expect(await sql("select amount_pesewas from commissions")).toEqual([{ amount_pesewas: 150 }]);
      await expectBalancedBooks();
    },
  );

  test("only a payment that Paystack confirms makes an order", async () => {
    const { checkOut, track, paystack, pass, sql } = await openGuests();
    const { token, reference } = await checkOut();
    // The webhook says that it was paid, and Paystack then says that it was not.
    const announced = paystack.pay(reference);
    paystack.transactions.get(reference).status = "ongoing";
    await announced;
    await pass(2 * minuteMs, 2);
    expect((await track(token)).status).toBe("awaiting_payment");
    expect(await sql("select * from orders")).toEqual([]);
  });

  test.each(["webhook", "poll", "sweep", "retry", "return page", "admin"])(
    "a short payment found by the %s buys nothing",
    async (door) => {
      const { shop, admin, checkOut, track, paystack, pass, sql, expectBalancedBooks } = await openGuests();
      const { token, reference } = await checkOut();
      await paystack.approve(reference, { amount: 200, quietly: door !== "webhook" });
      if (door === "poll") await track(token);
      if (door === "sweep") await pass(minuteMs);
      if (door === "retry") succeeded(await promptAgain(shop, token));
      if (door === "return page") succeeded(await returnFromCheckout(shop, null, reference));
      if (door === "admin") succeeded(await verifyAgain(shop, admin, reference));
      expect(await sql("select charged_amount from payments")).toEqual([{ charged_amount: 200 }]);
      expect(await track(token)).toMatchObject({
        status: "unpaid",
        order: null,
        notice: expect.stringMatching(/\w/),
      });
      expect(await sql("select * from orders")).toEqual([]);
      await expectBalancedBooks();
    },
  );

  test("a payment for a bundle that has sold out shows as rejected, with the reason", async () => {
    const { checkOut, track, paystack, sql, expectBalancedBooks } = await openGuests();
    const { token, reference } = await checkOut();
    await sql("update products set status = 'out of stock'");
    await paystack.approve(reference);
    expect(await track(token)).toMatchObject({
      status: "rejected",
      order: null,
      notice: "MTN is out of stock.",
    });
    await expectBalancedBooks();
  });

  test("an admin finds a guest's payment by the number that paid", async () => {
    const { shop, admin, checkOut } = await openGuests();
    await checkOut();
    const { reference } = await checkOut({ payerPhone: "0550000001" });
    const { rows } = succeeded(await listPayments(shop, admin, { search: "055 000 0001", size: 10 }));
    expect(rows).toMatchObject([{ reference, userPhone: "0550000001" }]);
  });
});

describe("a tracking link", () => {
  test("is opened by its token alone, which is not stored as it is", async () => {
    const { api, guestOrder, sql } = await openGuests();
    const { token, reference, order } = await guestOrder();
    for (const guess of [oneGb.receiver, reference, order, token.slice(0, -1)])
      expect((await api.get(`/guest/order/${guess}`)).status).toBe(404);
    expect((await api.get(`/guest/order/${token.toLowerCase()}`)).status).toBe(200);
    expect(JSON.stringify(await sql("select * from guest_checkouts, payments"))).not.toContain(token);
  });

  test("shows nothing of costs, commission, suppliers or the agent's account, in one round trip", async () => {
    const { agent, store, guestOrder, track, database } = await openWithStore({ slug: "ama-data" });
    const { token } = await guestOrder({ store });
    const shown = JSON.stringify(await track(token));
    expect(shown).toContain("Ama Data");
    expect(shown).not.toMatch(
      new RegExp(`cost|commission|supplier|holder|${agent.id}|${agent.username}`, "i"),
    );
    expect((await database.measure(() => track(token))).calls).toBe(1);
  });

  test("outlives its store's link and suspension, which stops only new prompts", async () => {
    const { shop, admin, agent, store, checkOut, track, paystack } = await openWithStore();
    const { token, reference } = await checkOut({ store });
    succeeded(await saveStore(shop, agent, { slug: "new-link", name: "New Name" }));
    succeeded(await promptAgain(shop, token));
    succeeded(await suspendStore(shop, admin, agent.id, "Complaints"));
    succeeded(await setStoreRules(shop, admin, { allowsGuests: false }));
    expect(await promptAgain(shop, token, { after: 2 })).toMatchObject({ code: "not_found" });
    await paystack.approve(reference);
    expect(await track(token)).toMatchObject({
      status: "pending",
      store: { slug: "new-link", name: "New Name" },
    });
  });
});
