import { describe, expect, test } from "vitest";
import { sendLinkBySms } from "#domain/messaging/messages";
import { checkOutOrder, listPayments, sweepPayments } from "#domain/selling/checkout";
import {
  maxForNumberFromAddress,
  maxForNumberInHour,
  maxFromAddressInMinute,
} from "#internal/selling/checkout/prompts/caps";
import { maxGuestChecksInMinute, pollGapMs, slowPollGapMs } from "#internal/selling/checkout/prompts/poll";
import { maxPromptsForPurchase, promptLifeMs } from "#internal/selling/checkout/prompts/prompt";
import { abandonedKeptDays } from "#internal/selling/checkout/prompts/prune";
import { numbered, openGuests } from "#tests/open-guests";
import { oneGb } from "#tests/open-shop";
import { openStore } from "#tests/open-store";
import { atOnce, succeeded, tally } from "#tests/results";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { promptAgain } from "./guest-prompts";
import { floodEndsAfterMs, floodSize, sweepGuests } from "./sweep-guests";

const address = "192.0.2.1";

/** Copies every checkout and its prompt, each copy with a number of its own, which is quicker than making them. */
async function multiply({ sql }, copies: number): Promise<void> {
  const rewritten = ["id", "reference", "key", "purchase_key", "payer_phone", "token_hash"];
  for (const table of ["payments", "guest_checkouts"]) {
    const columns = (await sql(`select name from pragma_table_info('${table}')`)).map(({ name }) => name);
    const copied = columns.map((name) => {
      if (name === "id" && table === "payments") return "null";
      return rewritten.includes(name) ? `${table}.${name} || n` : `${table}.${name}`;
    });
    await sql(`with recursive copy(n) as (select 1 union all select n + 1 from copy where n < ${copies})
      insert into ${table} (${columns}) select ${copied} from ${table}, copy`);
  }
}

describe("caps", () => {
  test("a number gets only so many unapproved prompts in an hour, even when they are asked for together", async () => {
    const { api, tryCheckOut, checkOut, paystack, clock, sql } = await openGuests();
    const asked = await atOnce(maxForNumberInHour + 4, (place) =>
      tryCheckOut({ receiver: numbered(place), payerPhone: oneGb.receiver }),
    );
    expect(tally(asked)).toEqual({ ok: maxForNumberInHour, too_many_attempts: 4 });
    clock.now += 20 * minuteMs;
    const { status, body } = await api.post("/guest/checkout", oneGb);
    expect([status, body.message]).toEqual([
      429,
      expect.stringContaining("Try again in 40 minutes, at 11:00."),
    ]);
    expect(paystack.prompts).toHaveLength(maxForNumberInHour);
    expect(await sql("select id from guest_checkouts")).toHaveLength(maxForNumberInHour);
    await checkOut({ payerPhone: "0550000001" });
    clock.now += 40 * minuteMs;
    await checkOut();
  });

  test("paid prompts do not count, so one payer can buy for a whole family", async () => {
    const { guestOrder, sql } = await openGuests();
    for (let place = 0; place < 10; place++)
      await guestOrder({ receiver: numbered(place), payerPhone: oneGb.receiver, address });
    expect(await sql("select id from orders")).toHaveLength(10);
  });

  test("a stranger at one address cannot use up a number's prompts", async () => {
    const { tryCheckOut, checkOut } = await openGuests();
    expect(tally(await atOnce(maxForNumberInHour, () => tryCheckOut({ address }))).ok).toBe(
      maxForNumberFromAddress,
    );
    await checkOut({ address: "192.0.2.2" });
  });

  test("one purchase gets only so many prompts, to however many numbers", async () => {
    const { shop, checkOut, track, paystack, callsTo } = await openGuests();
    const { token } = await checkOut();
    const again = (place: number) => promptAgain(shop, token, { payerPhone: numbered(place) });
    for (let place = 1; place < maxPromptsForPurchase; place++) succeeded(await again(place));
    const checks = callsTo("/verify/");
    expect(await again(9)).toMatchObject({ code: "too_many_attempts" });
    expect([paystack.prompts.length, callsTo("/verify/")]).toEqual([maxPromptsForPurchase, checks]);
    expect((await track(token)).prompt.canRetry).toBe(false);
  });

  test("a crowd behind one address waits a minute at most, and nobody else waits", async () => {
    const opened = await openGuests();
    const { checkOut, tryCheckOut, clock } = opened;
    await checkOut({ address });
    await multiply(opened, maxFromAddressInMinute - 3);
    const crowd = await atOnce(4, (place) => tryCheckOut({ receiver: numbered(place), address }));
    expect(tally(crowd)).toEqual({ ok: 2, too_many_attempts: 2 });
    await checkOut({ address: "192.0.2.2" });
    clock.now += minuteMs;
    await checkOut({ address });
  });

  test("an address is forgotten once no cap counts it, and finding it reads no older payment", async () => {
    const opened = await openGuests();
    const { shop, checkOut, clock, sql, database } = opened;
    await checkOut();
    await multiply(opened, 500);
    await sql("update payments set next_check_at = null");
    await checkOut({ receiver: numbered(1), address });
    clock.now += hourMs;
    const { reference } = await checkOut({ receiver: numbered(2), address });
    const { rowsRead } = await database.measure(() => sweepPayments(shop));
    expect(await sql("select reference from payments where address_hash is not null")).toEqual([
      { reference },
    ]);
    expect(rowsRead).toBeLessThan(100);
  });
});

describe("Paystack's rate limit", () => {
  test("a guest who polls without pause uses up only their own checks", async () => {
    const { checkOut, track, paystack, callsTo, clock } = await openGuests();
    const [eager, other] = [await checkOut(), await checkOut()];
    await atOnce(40, () => track(eager.token));
    expect(callsTo("/verify/")).toBe(5);
    for (const { reference } of [eager, other]) await paystack.approve(reference, { quietly: true });
    expect((await track(other.token)).isPaid).toBe(true);
    clock.now += pollGapMs;
    expect((await track(eager.token)).isPaid).toBe(true);
  });

  test("when guests poll too much in all, each live prompt is still checked, slowly", async () => {
    const { checkOut, track, callsTo, clock, sql } = await openGuests();
    const ended = await checkOut();
    clock.now += promptLifeMs;
    const live = await checkOut();
    await track(ended.token);
    await sql("update payment_checks set count = ?", maxGuestChecksInMinute);
    await atOnce(5, () => Promise.all([track(live.token), track(ended.token)]));
    expect(callsTo("/verify/")).toBe(2);
    clock.now += slowPollGapMs;
    await track(live.token);
    expect(callsTo("/verify/")).toBe(3);
  });

  test("the sweep checks an abandoned prompt six times", async () => {
    const { shop, checkOut, callsTo, clock, runJobs, sql } = await openGuests();
    await checkOut();
    for (;;) {
      const [{ at }] = await sql("select next_check_at as at from payments");
      if (at === null) break;
      clock.now = at;
      await sweepPayments(shop);
      await runJobs(["paystack"]);
    }
    expect(callsTo("/verify/")).toBe(6);
  });

  test("a backlog of abandoned prompts delays neither a card nor a new prompt", async () => {
    const opened = await openGuests();
    const { shop, person, checkOut, paystack, clock, runJobs, sql } = opened;
    await checkOut();
    await multiply(opened, 300);
    clock.now += 1000;
    const card = succeeded(await checkOutOrder(shop, await person(), { line: oneGb }));
    for (const { reference } of [card, await checkOut()]) await paystack.pay(reference, { quietly: true });
    clock.now += minuteMs;
    await sweepPayments(shop);
    await runJobs(["paystack"]);
    expect(await sql("select id from orders")).toHaveLength(2);
  });
});

describe("unpaid checkouts", () => {
  test("in a flood alert the admins once, and the store goes on selling", async () => {
    const opened = await openGuests();
    const { shop, person, checkOut, guestOrder, sql, clock } = opened;
    const { slug: store } = await openStore(shop, await person("Agent"), { slug: "ama-data" });
    const alerts = async () => {
      await sweepGuests(shop);
      return (await sql("select detail from concerns where cause = 'checkout_flood'")).map(
        ({ detail }) => detail,
      );
    };
    await checkOut({ store });
    await multiply(opened, floodSize - 2);
    expect(await alerts()).toEqual([]);
    await checkOut({ store });
    await guestOrder({ store });
    expect(await alerts()).toEqual([
      "50 of 51 checkouts at Ama Data (/s/ama-data) in 15 minutes were not paid.",
    ]);
    await guestOrder({ store });
    await sql("delete from concerns");
    expect(await alerts()).toEqual([]);

    clock.now += floodEndsAfterMs + minuteMs;
    await sql("update guest_checkouts set created_at = ?, store_id = null", clock.now);
    await sql("update guest_floods set store_id = ''");
    expect(await alerts()).toEqual([expect.stringContaining("the shop's own page (/buy)")]);
  });

  test("are pruned in the end, and paid ones are kept", async () => {
    const { shop, api, checkOut, guestOrder, track, clock, sql, expectBalancedBooks } = await openGuests();
    const [unpaid, paid] = [await checkOut(), await guestOrder()];
    await track(unpaid.token);
    clock.now += abandonedKeptDays * dayMs + hourMs;
    const recent = await checkOut();
    await sweepGuests(shop);
    await sweepPayments(shop);
    expect(await sql("select * from prompt_polls")).toEqual([]);
    expect(await sql("select reference from payments order by id")).toEqual(
      [paid, recent].map(({ reference }) => ({ reference })),
    );
    expect((await api.get(`/guest/order/${unpaid.token}`)).status).toBe(404);
    expect((await track(paid.token)).order.reference).toBe(paid.order);
    await expectBalancedBooks();
  });

  test("by the thousand make no checkout, poll, search or idle sweep read more", async () => {
    const opened = await openGuests();
    const { shop, database, checkOut, track, paystack, clock, sql } = opened;
    await checkOut({ address });
    await multiply(opened, 2000);
    await sql("update payments set next_check_at = next_check_at + ?", dayMs);
    clock.now += 20 * minuteMs;
    const { rowsRead } = await database.measure(async () => {
      const { token, reference } = await checkOut({ address });
      await track(token);
      await promptAgain(shop, token, { address });
      await paystack.approve(reference);
      await track(token);
      succeeded(await sendLinkBySms(shop, { payerPhone: oneGb.receiver }));
      succeeded(await listPayments(shop, opened.admin, { search: oneGb.receiver, size: 10 }));
      await sweepGuests(shop);
      await sweepPayments(shop);
    });
    expect(rowsRead).toBeLessThan(1000);
  });
});
