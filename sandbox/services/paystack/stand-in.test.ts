import { expect, test } from "vitest";
import { minuteMs } from "#values/dates";
import { paystack } from "../../../worker/providers/paystack/service";
import { createSandbox } from "../../sandbox";
import { sandboxValues } from "../../settings";

const url = "http://sandbox.test";
const { key } = sandboxValues("paystack");

/** The real adapter on the stand-in, with a clock to move and the webhooks that were sent. */
function open() {
  const clock = { now: 0 };
  const events: string[] = [];
  const sandbox = createSandbox({
    url,
    shopUrl: "http://shop.test",
    now: () => clock.now,
    async fetchShop(request) {
      events.push(((await request.json()) as { event: string }).event);
      return new Response();
    },
  });
  const gateway = paystack({ key, url: `${url}/paystack/api` }, sandbox.fetch);
  const press = (path: string, form: Record<string, string>) =>
    sandbox.fetch(new Request(`${url}/paystack${path}`, { method: "POST", body: new URLSearchParams(form) }));
  const post = (path: string, body: object) => {
    const init = { method: "POST", headers: { Authorization: `Bearer ${key}` }, body: JSON.stringify(body) };
    return sandbox.fetch(new Request(`${url}/paystack/api${path}`, init));
  };
  return { clock, events, gateway, transfers: gateway.transfers, standIn: sandbox.paystack, press, post };
}

const payer = { phone: "0240000001", network: "MTN" } as const;
const charge = {
  reference: "CB-1",
  email: "a@example.com",
  amountPesewas: 515,
  description: "1GB",
  ...payer,
};
const payout = {
  reference: "payout-0123456789ab",
  amountPesewas: 5000,
  name: "Ama",
  reason: "Pay",
  ...payer,
};

test("a prompt is sent once, times out with no webhook, and can still be paid late", async () => {
  const { gateway, standIn, clock, events, press } = open();
  expect((await gateway.prompt(charge)).outcome).toBe("prompted");
  expect((await gateway.prompt(charge)).outcome).toBe("unknown");
  expect((await gateway.prompt({ ...charge, reference: "CB_2" })).outcome).toBe("refused");
  expect(standIn.prompts).toHaveLength(1);
  clock.now += 3 * minuteMs;
  expect((await press("/phone", { reference: "CB-1", choice: "approve" })).status).toBe(409);
  expect([(await gateway.verify("CB-1")).outcome, events]).toEqual(["failed", []]);
  await press("/phone", { reference: "CB-1", choice: "late" });
  expect([(await gateway.verify("CB-1")).outcome, events]).toEqual(["paid", ["charge.success"]]);
});

test("a ported number fails on its old network, and pays by voucher on Telecel", async () => {
  const { gateway, standIn, press } = open();
  await press("/phone/number", { phone: "024 000 0001", network: "Telecel" });
  await press("/phone/charging", { answer: "pay_offline", failsWith400: "on" });
  expect((await gateway.prompt(charge)).outcome).toBe("failed");
  expect((await gateway.prompt({ ...charge, reference: "CB-2", network: "Telecel" })).outcome).toBe(
    "needs_code",
  );
  expect((await gateway.submitCode("CB-2", "1")).outcome).toBe("wrong_code");
  expect((await gateway.submitCode("CB-2", String(standIn.lastPrompt().code))).outcome).toBe("paid");
});

test("a first-time number is prompted only after its code", async () => {
  const { gateway, standIn } = open();
  standIn.firstTimers.add(payer.phone);
  expect((await gateway.prompt(charge)).outcome).toBe("needs_code");
  expect(() => standIn.approve("CB-1")).toThrow("No prompt");
  expect((await gateway.submitCode("CB-1", String(standIn.lastPrompt().code))).outcome).toBe("prompted");
  expect(await standIn.approve("CB-1")).toBe(200);
});

test("text that is not ASCII is refused after the prompt has gone", async () => {
  const { standIn, post } = open();
  const mobile_money = { phone: payer.phone, provider: "mtn" };
  const body = { ...charge, amount: 515, currency: "GHS", mobile_money, metadata: { for: "Ama — 1GB" } };
  expect((await post("/charge", body)).status).toBe(400);
  expect(await standIn.approve("CB-1")).toBe(200);
});

test("a partial refund whose reply was lost is listed, and is paid twice if it is repeated", async () => {
  const { gateway, standIn } = open();
  await gateway.prompt(charge);
  await standIn.approve("CB-1");
  const refund = { reference: "CB-1", amountPesewas: 200, note: "Mine" };
  standIn.faults.set("drop", 1);
  expect((await gateway.refund(refund)).outcome).toBe("unknown");
  expect(await gateway.listRefundsSince(0)).toMatchObject({
    refunds: [{ paymentReference: "CB-1", note: "Mine" }],
  });
  expect((await gateway.refund(refund)).outcome).toBe("accepted");
  expect((await gateway.refund(refund)).outcome).toBe("refused");
});

test("a transfer takes its code, is made once, and can be reversed after it was paid", async () => {
  const { transfers, standIn, events, press } = open();
  await press("/transfers/business", { balance: "60", asksForCode: "on" });
  expect(await transfers.send(payout)).toMatchObject({ status: "needs_code" });
  const { transferCode, code } = standIn.lastTransfer();
  expect((await transfers.resendCode(transferCode)).outcome).toBe("resent");
  expect((await transfers.submitCode(transferCode, String(code))).outcome).toBe("wrong_code");
  const sent = await transfers.submitCode(transferCode, String(standIn.lastTransfer().code));
  expect(sent).toMatchObject({ status: "pending" });
  expect((await transfers.send(payout)).outcome).toBe("duplicate");
  expect(await transfers.send({ ...payout, reference: "payout-of-another-one" })).toMatchObject({
    reason: "no_funds",
  });
  for (const choice of ["success", "reversed"])
    await press("/transfers", { reference: payout.reference, choice });
  expect(await transfers.listSince(0)).toMatchObject({
    transfers: [{ status: "reversed", recipient: payer }],
  });
  expect([events, standIn.business.balance]).toEqual([["transfer.success", "transfer.reversed"], 6000]);
});

test("a transfer whose code never comes is abandoned, and a Starter business makes none", async () => {
  const { transfers, standIn, clock } = open();
  Object.assign(standIn.business, { isStarter: true, asksForCode: true });
  expect(await transfers.send(payout)).toMatchObject({ reason: "starter_business" });
  expect((await transfers.verify(payout.reference)).outcome).toBe("not_found");
  standIn.business.isStarter = false;
  await transfers.send(payout);
  clock.now += 30 * minuteMs;
  expect(await transfers.verify(payout.reference)).toMatchObject({
    status: "failed",
    gatewayStatus: "abandoned",
  });
});
