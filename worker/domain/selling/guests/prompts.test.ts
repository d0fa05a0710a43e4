import { describe, expect, test } from "vitest";
import { pollGapMs } from "#internal/selling/checkout/prompts/poll";
import { checkPromptAfterMs } from "#internal/selling/checkout/prompts/poll-prompts";
import { maxSendingMs } from "#internal/selling/checkout/prompts/progress";
import { promptLifeMs } from "#internal/selling/checkout/prompts/prompt";
import { openGuests } from "#tests/open-guests";
import { oneGb } from "#tests/open-shop";
import { atOnce, succeeded } from "#tests/results";
import { hourMs, minuteMs } from "#values/dates";
import { promptAgain, submitGuestCode } from "./guest-prompts";

describe("a prompt", () => {
  test.each(["drop", "garble"])("whose reply is lost (%s) is still followed, and paid", async (fault) => {
    const { checkOut, track, paystack, pass, sql, expectBalancedBooks } = await openGuests();
    paystack.faults.set(fault, 1);
    const { token, reference } = await checkOut();
    await pass(minuteMs);
    expect((await track(token)).status).toBe("awaiting_payment");
    await paystack.approve(reference, { quietly: true });
    await pass(minuteMs);
    expect(await sql("select status from orders")).toHaveLength(1);
    expect(paystack.prompts).toHaveLength(1);
    await expectBalancedBooks();
  });

  test("is sent once when the reply to storing it is lost", async () => {
    const { checkOut, track, database, paystack } = await openGuests();
    database.failNext("after", /insert into "payments"/);
    const { token, reference } = await checkOut();
    expect(paystack.prompts).toMatchObject([{ reference }]);
    expect((await track(token)).prompt.state).toBe("waiting");
  });

  test("that Paystack never got ends as unpaid, and can be sent again", async () => {
    const { shop, clock, checkOut, track, paystack } = await openGuests();
    paystack.faults.set("down", 1);
    const { token } = await checkOut();
    expect((await track(token)).status).toBe("awaiting_payment");
    clock.now += maxSendingMs;
    expect(await track(token)).toMatchObject({
      status: "unpaid",
      prompt: { state: "failed", canRetry: true },
    });
    succeeded(await promptAgain(shop, token));
    expect(await track(token)).toMatchObject({ status: "awaiting_payment", prompt: { number: 2 } });
  });

  test("that was declined or ignored is unpaid, yet a late success is accepted", async () => {
    const { checkOut, track, paystack, clock, pass, expectBalancedBooks } = await openGuests();
    const [declined, ignored] = [await checkOut(), await checkOut()];
    paystack.decline(declined.reference);
    expect(await track(declined.token)).toMatchObject({
      status: "unpaid",
      prompt: { text: "Declined by the payer" },
    });
    clock.now += promptLifeMs;
    expect((await track(ignored.token)).status).toBe("unpaid");
    await pass(2 * hourMs, 2);
    await paystack.pay(declined.reference);
    await paystack.pay(ignored.reference, { quietly: true });
    expect([(await track(declined.token)).isPaid, (await track(ignored.token)).isPaid]).toEqual([true, true]);
    await expectBalancedBooks();
  });

  test("that is paid just after it failed is found by the next poll", async () => {
    const { checkOut, track, paystack, clock } = await openGuests();
    const { token, reference } = await checkOut();
    paystack.decline(reference);
    for (let polls = 0; polls < 6; polls++) expect((await track(token)).status).toBe("unpaid");
    await paystack.pay(reference, { quietly: true });
    clock.now += pollGapMs;
    expect((await track(token)).status).toBe("pending");
  });

  test("is not called unpaid, nor sent again, while Paystack cannot be asked", async () => {
    const { shop, clock, checkOut, track, paystack } = await openGuests();
    const { token } = await checkOut();
    paystack.faults.set("garble");
    clock.now += promptLifeMs;
    expect(await track(token)).toMatchObject({ status: "awaiting_payment", prompt: { state: "unknown" } });
    expect(await promptAgain(shop, token)).toMatchObject({ code: "card_unavailable" });
    expect(paystack.prompts).toHaveLength(1);
  });
});

describe("trying again", () => {
  test("sends nothing when the first prompt turns out to be paid", async () => {
    const { api, checkOut, paystack } = await openGuests();
    const { token, reference } = await checkOut();
    await paystack.approve(reference, { quietly: true });
    expect((await api.post(`/guest/order/${token}/prompt`)).body.status).toBe("pending");
    expect(paystack.prompts).toHaveLength(1);
  });

  test.each([{}, { after: 1 }])("twice with %o sends one prompt", async (request) => {
    const { shop, checkOut, paystack } = await openGuests();
    const { token } = await checkOut();
    (await atOnce(3, () => promptAgain(shop, token, request))).map(succeeded);
    succeeded(await promptAgain(shop, token, request));
    expect(paystack.prompts).toHaveLength(2);
  });

  test("corrects a ported number's network, and keeps the correction", async () => {
    const { shop, checkOut, track, paystack } = await openGuests();
    paystack.ported.set(oneGb.receiver, "AirtelTigo");
    const { token } = await checkOut();
    expect((await track(token)).prompt).toMatchObject({
      state: "failed",
      text: expect.stringContaining("not registered"),
    });
    succeeded(await promptAgain(shop, token, { after: 1, payerNetwork: "AirtelTigo" }));
    succeeded(await promptAgain(shop, token, { after: 2 }));
    expect((await track(token)).prompt).toMatchObject({
      number: 3,
      state: "waiting",
      payerNetwork: "AirtelTigo",
    });
  });

  test.each([
    ["an hour later", "update payments set created_at = created_at - 3600000"],
    ["after a restore has erased what it was to buy", "update payments set line = null"],
  ])("is refused %s", async (_when, change) => {
    const { shop, checkOut, track, sql } = await openGuests();
    const { token } = await checkOut();
    await sql(change);
    expect((await track(token)).prompt.canRetry).toBe(false);
    expect(await promptAgain(shop, token)).toMatchObject({ code: "wrong_status" });
  });

  test.each(["together", "after its key is pruned"])(
    "buys one bundle when both prompts are approved, %s",
    async (when) => {
      const { shop, checkOut, track, paystack, sql, expectBalancedBooks } = await openGuests();
      const { token } = await checkOut();
      succeeded(await promptAgain(shop, token));
      const [first, second] = paystack.prompts.map(({ reference }) => reference);
      if (when === "together") await Promise.all([paystack.approve(first), paystack.approve(second)]);
      else {
        await paystack.approve(second);
        await sql("delete from command_keys");
        await paystack.approve(first);
      }
      expect(await sql("select * from orders")).toHaveLength(1);
      expect(await sql("select status, problem from payments order by problem")).toEqual([
        { status: "paid", problem: "" },
        { status: "paid", problem: "Another prompt had already paid for this." },
      ]);
      expect(await track(token)).toMatchObject({
        status: "pending",
        refunds: [{ state: "pending", amountPesewas: 515 }],
      });
      await expect(
        sql("update payments set order_reference = (select reference from orders)"),
      ).rejects.toThrow(/UNIQUE/);
      await expectBalancedBooks();
    },
  );
});

describe("a one-time code", () => {
  async function openAwaitingCode() {
    const opened = await openGuests();
    opened.paystack.firstTimers.add(oneGb.receiver);
    return { ...opened, ...(await opened.checkOut()), code: opened.paystack.lastPrompt().code };
  }

  test("brings the prompt, is sent once for a double tap, and is stored nowhere", async () => {
    const { shop, token, reference, code, track, paystack, sql, callsTo } = await openAwaitingCode();
    expect((await track(token)).prompt).toMatchObject({
      state: "needs_code",
      text: expect.stringContaining("one-time"),
    });
    (await atOnce(2, () => submitGuestCode(shop, token, ` ${code.slice(0, 3)} ${code.slice(3)} `))).map(
      succeeded,
    );
    expect(callsTo("submit_otp")).toBe(1);
    expect((await track(token)).prompt.state).toBe("waiting");
    await paystack.approve(reference);
    expect((await track(token)).status).toBe("pending");
    expect(JSON.stringify(await sql("select * from payments, payment_events, guest_checkouts"))).not.toMatch(
      new RegExp(`\\b${code}\\b`),
    );
  });

  test("is still asked for when the reply that asked for it was lost", async () => {
    const { shop, clock, checkOut, track, paystack, callsTo } = await openGuests();
    paystack.faults.set("drop", 1);
    const { token, reference } = await checkOut({ payerPhone: "0200000001" });
    expect((await track(token)).prompt.state).toBe("waiting");
    clock.now += checkPromptAfterMs;
    await track(token);
    expect((await track(token)).prompt).toMatchObject({
      state: "needs_code",
      text: expect.stringContaining("voucher"),
    });
    succeeded(await submitGuestCode(shop, token, paystack.lastPrompt().code));
    expect([(await track(token)).status, callsTo(`/charge/${reference}`), paystack.prompts.length]).toEqual([
      "pending",
      1,
      1,
    ]);
  });

  test("that is a Telecel voucher pays at once", async () => {
    const { api, checkOut, paystack, expectBalancedBooks } = await openGuests();
    const { token } = await checkOut({ payerPhone: "0200000001" });
    const answer = await api.post(`/guest/order/${token}/code`, { code: paystack.lastPrompt().code });
    expect(answer.body.status).toBe("pending");
    await expectBalancedBooks();
  });

  test("may be wrong only so often, however patient Paystack is", async () => {
    const { shop, token, code, track, paystack, callsTo } = await openAwaitingCode();
    paystack.lastPrompt().wrongCodes = -100;
    const answers = [];
    for (const typed of ["abc", "0001", "0002", "0003", "0004", code])
      answers.push(await submitGuestCode(shop, token, typed));
    expect(answers.map((answer) => answer.code)).toEqual([
      ...Array(4).fill("invalid_input"),
      "too_many_attempts",
      "wrong_status",
    ]);
    expect(answers[3].message).toBe("That code is not right. You can try 1 more time.");
    expect(callsTo("submit_otp")).toBe(4);
    expect(await track(token)).toMatchObject({ status: "unpaid", prompt: { canRetry: true } });
  });

  test("can be entered again when Paystack did not answer", async () => {
    const { shop, token, code, track, paystack } = await openAwaitingCode();
    paystack.faults.set("down", 1);
    expect(await submitGuestCode(shop, token, code)).toMatchObject({ code: "card_unavailable" });
    succeeded(await submitGuestCode(shop, token, code));
    expect((await track(token)).prompt.state).toBe("waiting");
  });
});
