import { describe, expect, test } from "vitest";
import { toAscii } from "./ascii";
import { paystack } from "./service";

type Canned = [status: number, body: unknown] | "lost";

/** An adapter whose calls get these replies in turn, and the bodies that it sent. */
function answering(...replies: Canned[]) {
  const sent: string[] = [];
  const gateway = paystack({ key: "sk_live_key" }, async (request) => {
    sent.push(await request.text());
    const reply = replies.shift();
    if (!reply || reply === "lost") throw new Error("Lost");
    return new Response(typeof reply[1] === "string" ? reply[1] : JSON.stringify(reply[1]), {
      status: reply[0],
    });
  });
  return { gateway, transfers: gateway.transfers, sent };
}

const good = (data: unknown, more = {}): Canned => [200, { status: true, data, ...more }];
const bad = (status: number, message: string, more = {}): Canned => [
  status,
  { status: false, message, ...more },
];
const unclear: Canned[] = ["lost", bad(500, "Error"), bad(504, "Timeout"), [400, "<html>"], good({})];

const reference = "CB-7K2M9QXD";
const payer = { phone: "0240000001", network: "MTN" } as const;
const charge = { reference, email: "a@example.com", amountPesewas: 515, description: "MTN 1GB", ...payer };

describe("a prompt", () => {
  const failed = { status: "failed", message: "Insufficient funds" };
  const duplicate = { type: "validation_error", code: "duplicate_reference" };

  test.for<[Canned, object]>([
    [
      good({ status: "pay_offline", display_text: "Approve" }),
      { outcome: "prompted", displayText: "Approve" },
    ],
    [good({ status: "send_otp" }), { outcome: "needs_code", displayText: "" }],
    [good({ status: "pending" }), { outcome: "pending" }],
    [good({ status: "success", message: null }), { outcome: "paid" }],
    [good(failed), { outcome: "failed", message: "Insufficient funds" }],
    [bad(400, "Charge attempted", { data: failed }), { outcome: "failed", message: "Insufficient funds" }],
    [bad(400, "Invalid Email Address Passed", { code: "invalid_email_address" }), { outcome: "refused" }],
    [bad(401, "Invalid key"), { outcome: "refused" }],
    [bad(429, "Too many requests"), { outcome: "refused" }],
  ])("reads %j as %j", async ([reply, answer]) => {
    expect(await answering(reply).gateway.prompt(charge)).toMatchObject(answer);
  });

  test.for<[Canned]>(
    [
      ...unclear,
      bad(400, "Duplicate Transaction Reference", duplicate),
      bad(400, "Unable to process the request"),
      bad(502, "Bad gateway", { data: failed }),
      ...["send_pin", "send_phone", "send_birthday", "send_address", "open_url"].map((status) =>
        good({ status }),
      ),
    ].map((reply) => [reply]),
  )("may have reached the phone after %j", async ([reply]) => {
    expect((await answering(reply).gateway.prompt(charge)).outcome).toBe("unknown");
  });

  test.for<[Canned, string]>([
    [good({ status: "pay_offline" }), "prompted"],
    [good({ status: "success" }), "paid"],
    [bad(400, "The OTP provided is incorrect"), "wrong_code"],
    [bad(400, "Invalid token"), "wrong_code"],
    [bad(400, "Transaction reference is invalid"), "unknown"],
    [bad(400, "Charge is not awaiting an OTP", { code: "invalid_params" }), "unknown"],
    ["lost", "unknown"],
  ])("reads %j after a code as %s", async ([reply, outcome]) => {
    expect((await answering(reply).gateway.submitCode(reference, "123456")).outcome).toBe(outcome);
  });

  test.for<[Canned, object]>([
    [bad(400, "Transaction reference not found."), { outcome: "not_found" }],
    [bad(404, "Not found", { code: "transaction_not_found" }), { outcome: "not_found" }],
    [[404, "<html>"], { outcome: "unknown" }],
    [bad(401, "Invalid key"), { outcome: "unknown" }],
    [
      good({ reference, status: "failed", amount: 515, currency: "GHS", gateway_response: "Declined" }),
      { outcome: "failed", message: "Declined" },
    ],
  ])("verifies %j as %j", async ([reply, answer]) => {
    expect(await answering(reply).gateway.verify(reference)).toMatchObject(answer);
  });
});

describe("a refund", () => {
  const request = { reference, amountPesewas: 500, note: "Refund 7" };

  test.for<[Canned, object]>([
    [good({ id: 15, status: "pending" }), { outcome: "accepted", id: "15", status: "pending" }],
    [
      bad(400, "Reversed", { code: "transaction_reversed" }),
      { outcome: "refused", reason: "already_refunded" },
    ],
    [bad(400, "Insufficient balance"), { outcome: "refused", reason: "no_funds" }],
    [bad(429, "Too many requests"), { outcome: "refused", reason: "unavailable" }],
    ...unclear.map((reply): [Canned, object] => [reply, { outcome: "unknown" }]),
  ])("reads %j as %j, and is asked for once", async ([reply, answer]) => {
    const { gateway, sent } = answering(reply);
    expect(await gateway.refund(request)).toMatchObject(answer);
    expect(sent).toHaveLength(1);
  });

  test("is listed once with its note, though a new one pushes it onto the next page", async () => {
    const row = (id: number) => ({
      id,
      transaction_reference: reference,
      amount: "500",
      status: "needs-attention",
      merchant_note: `Refund ${id}`,
    });
    const meta = { meta: { pageCount: 2 } };
    const { gateway } = answering(good([row(3), row(2)], meta), good([row(2), row(1)], meta));
    expect(await gateway.listRefundsSince(0)).toMatchObject({
      refunds: [1, 2, 3].map((id) => ({ note: `Refund ${id}`, amount: 500, status: "needs_attention" })),
    });
  });

  test.for([7, "7", reference, { id: 7 }, { reference }])(
    "is known as its charge's by a `transaction` of %j",
    async (transaction) => {
      const own = { reference, chargeId: 7, since: 0 };
      const row = { id: 1, transaction, amount: 500, status: "processed" };
      const other = { ...row, id: 2, transaction: { id: 8, reference: "OTHER" } };
      const { gateway } = answering(good([other, row]), good(row), good(other));
      expect(await gateway.listRefunds(own)).toMatchObject({ refunds: [{ id: "1" }] });
      expect(await gateway.findRefund("1", own)).toMatchObject({ id: "1", status: "processed" });
      expect(await gateway.findRefund("2", own)).toBeUndefined();
    },
  );

  test("a missing list is empty for one charge and unknown for the account, and one cut short is unknown", async () => {
    const own = { reference, chargeId: 1, since: 0 };
    expect(await answering(bad(404, "No")).gateway.listRefunds(own)).toEqual({
      outcome: "listed",
      refunds: [],
    });
    expect((await answering(bad(404, "No")).gateway.listRefundsSince(0)).outcome).toBe("unknown");
    const cutShort = answering(good([], { meta: { pageCount: 2 } }), "lost");
    expect((await cutShort.gateway.listRefunds(own)).outcome).toBe("unknown");
  });
});

describe("a transfer", () => {
  const request = {
    reference: "payout-0123456789ab",
    amountPesewas: 5000,
    name: "Ama",
    reason: "Pay",
    ...payer,
  };
  const recipient = good({ recipient_code: "RCP_x" });
  const refused = (reason: string) => ({ outcome: "refused", reason });
  const row = { reference: request.reference, transfer_code: "TRF_x", amount: 5000, currency: "GHS" };

  test.for<[Canned, object]>([
    [
      good({ ...row, status: "pending", recipient: 7 }),
      { outcome: "sent", status: "pending", transferCode: "TRF_x" },
    ],
    [good({ ...row, status: "otp" }), { outcome: "sent", status: "needs_code" }],
    [bad(400, "Refused", { code: "duplicate_transfer_reference" }), { outcome: "duplicate" }],
    [bad(400, "You cannot initiate third party payouts as a starter business"), refused("starter_business")],
    [bad(400, "Refused", { code: "insufficient_balance" }), refused("no_funds")],
    [bad(400, "Refused", { code: "invalid_transfer_recipient" }), refused("bad_recipient")],
    [bad(429, "Too many requests"), refused("unavailable")],
    ...unclear.map((reply): [Canned, object] => [reply, { outcome: "unknown" }]),
  ])("reads %j as %j", async ([reply, answer]) => {
    expect(await answering(recipient, reply).transfers.send(request)).toMatchObject(answer);
  });

  test.for<[Canned, string]>([
    [bad(400, "Account number is invalid"), "bad_recipient"],
    ["lost", "unavailable"],
  ])("is not sent when its recipient gets %j", async ([reply, reason]) => {
    const { transfers, sent } = answering(reply);
    expect(await transfers.send(request)).toMatchObject(refused(reason));
    expect(sent).toHaveLength(1);
  });

  test.for([
    ["success", "paid"],
    ["received", "pending"],
    ["something new", "pending"],
    ["abandoned", "failed"],
    ["blocked", "failed"],
    ["rejected", "failed"],
    ["reversed", "reversed"],
  ])("that is %s counts as %s", async ([gatewayStatus, status]) => {
    const details = { account_number: "0200000001", bank_code: "VOD" };
    const found = good({
      ...row,
      status: gatewayStatus,
      recipient: { details },
      created_at: "2026-03-04T00:00:00Z",
    });
    expect(await answering(found).transfers.verify(request.reference)).toMatchObject({
      status,
      amount: 5000,
      recipient: { phone: "0200000001", network: "Telecel" },
      createdAt: Date.UTC(2026, 2, 4),
    });
  });

  test.for<[Canned, object]>([
    [bad(404, "Transfer not found"), { outcome: "not_found" }],
    [[404, "<html>"], { outcome: "unknown" }],
    [good({ ...row, status: "success", reference: "another" }), { outcome: "unknown" }],
    [good({ ...row, status: "success", domain: "test" }), { currency: "GHS in test mode" }],
  ])("verifies %j as %j", async ([reply, answer]) => {
    expect(await answering(reply).transfers.verify(request.reference)).toMatchObject(answer);
  });

  test.for<[Canned]>([[bad(422, "Could not resolve")], [good({ account_name: " " })], ["lost"]])(
    "has no name after %j",
    async ([reply]) => {
      expect((await answering(reply).transfers.resolveName(payer)).outcome).toBe("unresolved");
    },
  );
});

test("a store's name with a long dash, Twi letters and emoji reaches Paystack as ASCII in every call", async () => {
  const name = "Maamɛ Ɔsei’s Café — GH₵\u00a05 😀\n";
  expect(toAscii(name)).toBe("Maame Osei's Cafe - GHS 5");
  const { gateway, sent } = answering("lost", "lost", "lost", good({ recipient_code: "RCP_x" }));
  await gateway.start({ ...charge, description: name, returnUrl: "https://shop.test/paid" });
  await gateway.prompt({ ...charge, description: name });
  await gateway.refund({ ...charge, note: name });
  await gateway.transfers.send({ ...charge, name, reason: name });
  expect(sent).toEqual(Array(5).fill(expect.stringMatching(/^[ -~]*"Maame Osei's Cafe - GHS 5"[ -~]*$/)));
});
