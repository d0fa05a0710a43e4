import { createHmac } from "node:crypto";
import { describe, expect, test } from "vitest";
import type { BuyAnswer, LookUpAnswer, Supplier } from "#domain/fulfilment/suppliers";
import type { Fetch } from "#domain/kernel";
import { bundle } from "#tests/supply-request";
import { dataMart } from "./datamart";
import { hubnet } from "./hubnet";
import { supply } from "./supply";

const key = "the-secret-key";
const url = "https://supplier.test";
const adapters = {
  datamart: (fetch: Fetch) => dataMart({ key, url, webhookSecret: "hook", shopSecret: "one shop" }, fetch),
  hubnet: (fetch: Fetch) => hubnet({ key, url, shopUrl: "https://shop.test" }, fetch),
  supply: (fetch: Fetch) => supply({ key, url }, fetch),
};
type Name = keyof typeof adapters;
const names = Object.keys(adapters) as Name[];

/** A body that starts with `<` is sent as it is, like a proxy's page. */
function answering(name: Name, status: number, body: unknown, headers = {}): Supplier & { sent: Request[] } {
  const sent: Request[] = [];
  const text = typeof body === "string" && body.startsWith("<") ? body : JSON.stringify(body);
  const supplier = adapters[name](async (request) => {
    sent.push(request);
    return new Response(text, { status, headers });
  });
  return { ...supplier, sent };
}

const error = (message: string, more = {}): object => ({ status: "error", message, ...more });
const order = (orderStatus: string): object => ({ status: "success", data: { orderStatus } });

test.each<[Name, number, unknown, BuyAnswer["outcome"]]>([
  ["datamart", 201, order("pending"), "accepted"],
  ["datamart", 201, order("waiting"), "accepted"],
  ["datamart", 201, order("Completed"), "delivered"],
  ["datamart", 201, order("failed"), "unknown"],
  ["datamart", 200, { ok: true }, "unknown"],
  ["datamart", 200, null, "unknown"],
  ["datamart", 400, error("Reference already exists. Use another."), "repeat"],
  ["datamart", 400, error("Top up first", { currentBalance: 1, requiredAmount: 9 }), "out_of_funds"],
  ["datamart", 400, error("Duplicate order detected"), "number_busy"],
  ["datamart", 400, error("Duplicate order detected. See reference GN-1."), "number_busy"],
  ["datamart", 400, error("YELLO data bundles are currently out of stock."), "refused"],
  ["datamart", 400, error("Missing required fields"), "refused"],
  ["datamart", 400, error("Invalid phone number"), "number_refused"],
  ["datamart", 400, error("0240000001 is not a valid MTN number"), "number_refused"],
  ["datamart", 400, error("Could not complete your purchase. Please try again later."), "unknown_upstream"],
  ["datamart", 400, error("Unable to process your order. It may be out of stock."), "unknown_upstream"],
  ["datamart", 400, error("timeout of 30000ms exceeded"), "unknown_upstream"],
  ["datamart", 400, {}, "unknown_upstream"],
  ["datamart", 200, error("Could not complete your purchase."), "unknown_upstream"],
  ["datamart", 502, error("Unable to process your order."), "unknown_upstream"],
  ["datamart", 401, error("Invalid API key"), "refused"],
  ["datamart", 403, error("Account suspended"), "refused"],
  ["datamart", 403, "<h1>Forbidden</h1>", "unknown"],
  ["datamart", 400, error("Wait", { code: "REQUEST_IN_PROGRESS" }), "unknown"],
  ["datamart", 400, "<h1>Bad Request</h1>", "unknown_upstream"],
  ["datamart", 403, error("API_RULE_VIOLATION"), "refused"],
  ["datamart", 409, error("In flight"), "unknown"],
  ["datamart", 429, error("Cap reached"), "too_fast"],
  ["datamart", 500, error("Insufficient balance"), "unknown"],
  [
    "hubnet",
    200,
    { status: "success", message: "New words", data: { status: true, code: "0000" } },
    "accepted",
  ],
  ["hubnet", 200, { status: true, message: "0000" }, "accepted"],
  ["hubnet", 200, { status: "success", data: { status: false, code: "1004" } }, "unknown"],
  ["hubnet", 200, { status: "queued" }, "unknown"],
  ["hubnet", 200, { status: "failed", event: "charge.rejected" }, "refused"],
  ["hubnet", 200, { success: false, message: "Invalid volume" }, "size_not_sold"],
  ["hubnet", 200, { success: false, message: "Reference already used" }, "repeat"],
  ["hubnet", 200, "Invalid network", "refused"],
  ["hubnet", 200, "Transaction successful", "unknown"],
  ["hubnet", 200, "Transaction is processing", "unknown"],
  ["hubnet", 200, { status: "failed" }, "unknown"],
  ["hubnet", 400, { success: false, message: "Upstream timed out" }, "unknown"],
  ["hubnet", 400, { status_code: 402 }, "out_of_funds"],
  ["hubnet", 400, "Insufficient wallet balance", "out_of_funds"],
  ["hubnet", 400, { success: false, message: "Invalid phone number" }, "number_refused"],
  ["hubnet", 400, { success: false, message: "This number is not registered" }, "number_refused"],
  ["hubnet", 400, { success: false, message: "Unsupported data volume" }, "size_not_sold"],
  ["hubnet", 400, { success: false, message: "Something else" }, "refused"],
  ["hubnet", 403, { message: "Forbidden" }, "refused"],
  ["hubnet", 500, { success: false }, "unknown"],
  ["hubnet", 401, { message: "Bad token" }, "refused"],
  ["hubnet", 409, {}, "repeat"],
  ["hubnet", 429, {}, "too_fast"],
  ["hubnet", 503, { success: false }, "unknown"],
  ["supply", 200, "<p>Thanks</p>", "accepted"],
  ["supply", 422, {}, "refused"],
  ["supply", 429, {}, "too_fast"],
  ["supply", 302, {}, "unknown"],
  ["supply", 500, {}, "unknown"],
])("%s answering a purchase with %i %j means %s", async (name, status, body, outcome) => {
  expect((await answering(name, status, body).buy(bundle)).outcome).toBe(outcome);
});

test.each<[Name, number, unknown, LookUpAnswer["outcome"]]>([
  ["datamart", 200, order("waiting"), "accepted"],
  ["datamart", 200, order("completed"), "delivered"],
  ["datamart", 200, order("refunded"), "failed"],
  ["datamart", 200, order("on hold"), "unknown"],
  ["datamart", 404, error("Order not found"), "not_found"],
  ["datamart", 404, "<h1>Not Found</h1>", "unknown"],
  ["hubnet", 200, { data: { status: "In_Progress" } }, "accepted"],
  ["hubnet", 200, { data: { status: "Delivered" } }, "delivered"],
  ["hubnet", 200, { data: { status: "cancelled" } }, "failed"],
  ["hubnet", 200, { status: "success", data: { status: true } }, "unknown"],
  [
    "hubnet",
    404,
    { event: "query.success", status: false, data: null, message: "Invalid path" },
    "not_found",
  ],
  ["hubnet", 404, { message: "Invalid path" }, "unknown"],
])("%s answering a look-up with %i %j means %s", async (name, status, body, outcome) => {
  expect(
    (await answering(name, status, body).lookUp?.({ ...bundle, supplierReference: null, createdAt: 0 }))
      ?.outcome,
  ).toBe(outcome);
});

test.each<[Name, unknown, number | null]>([
  ["datamart", { balance: 1100.1000000000001 }, 110_010],
  ["datamart", { balance: null }, null],
  ["hubnet", { wallet_balance: "1,234.50" }, 123_450],
  ["hubnet", { wallet_balance: 0 }, 0],
  ["hubnet", { wallet_balance: "" }, null],
])("%s's balance of %j is %s pesewas", async (name, data, pesewas) => {
  expect(await answering(name, 200, { data }).balance?.()).toBe(pesewas);
});

test.each([
  [{ orderReference: "GN-AB12", price: 23.5 }, "GN-AB12", 2350],
  [{ orderReference: 482913, price: "8.10" }, "482913", 810],
  [{ orderReference: "GN-AB12", price: 9, orderStatus: "failed" }, "GN-AB12", undefined],
  [{ orderReference: "=1+1", price: 0 }, undefined, undefined],
  [{ orderReference: "..", price: 1e9 }, undefined, undefined],
  [{ orderReference: {}, price: "free" }, undefined, undefined],
])("DataMart's %j gives the reference %s and the charge %s", async (data, reference, pesewas) => {
  const answer = await answering("datamart", 201, { status: "success", data }).buy(bundle);
  expect([answer.supplierReference, answer.chargePesewas]).toEqual([reference, pesewas]);
});

const allowance = (remaining: number, resetInSeconds: number) => ({
  rateLimit: { limit: 150, remaining, resetInSeconds },
});
const noon = "Thu, 01 Oct 2026 12:00";

test.each<[Name, number, unknown, object, object]>([
  ["datamart", 201, allowance(147, 45), {}, { callsAMinute: 150 }],
  ["datamart", 201, allowance(0, 45), {}, { callsAMinute: 150, retryAfterMs: 45_000 }],
  ["datamart", 201, allowance(147, 3000), {}, {}],
  ["datamart", 429, allowance(0, 80_000), {}, { isRateLimited: true, retryAfterMs: 900_000 }],
  ["datamart", 429, { retryAfter: "12" }, {}, { isRateLimited: true, retryAfterMs: 12_000 }],
  ["hubnet", 429, {}, {}, { isRateLimited: true }],
  ["hubnet", 429, {}, { "Retry-After": "soon" }, { isRateLimited: true }],
  ["hubnet", 503, {}, { "Retry-After": `${noon}:30 GMT`, Date: `${noon}:00 GMT` }, { retryAfterMs: 30_000 }],
  ["supply", 429, "<p>Slow down</p>", { "Retry-After": "5" }, { isRateLimited: true, retryAfterMs: 5000 }],
])("%s answering %i %j with %j says %j of its rate", async (name, status, body, headers, facts) => {
  const { isRateLimited, retryAfterMs, callsAMinute } = await answering(name, status, body, headers).buy(
    bundle,
  );
  expect({ isRateLimited, retryAfterMs, callsAMinute }).toEqual(facts);
});

const twoGb = { capacity: 2, mb: 2048, price: 9 };
const mtnTwoGb = [{ network: "MTN", sizeMb: 2000, pricePesewas: 900 }];

test.each([
  [{ YELLO: [twoGb] }, mtnTwoGb],
  [{ YELLO: [{ capacity: "2", mb: "2000", price: "9.00" }], at: [twoGb], TELECEL: [] }, mtnTwoGb],
  [[{ ...twoGb, network: "YELLO" }], mtnTwoGb],
  [{ YELLO: [twoGb, { ...twoGb, price: 8 }] }, mtnTwoGb],
  [{ YELLO: [twoGb], TELECEL: [twoGb, { capacity: "5GB", price: 20 }] }, mtnTwoGb],
  [{ YELLO: [twoGb, { capacity: 5 }] }, null],
  [{ YELLO: [] }, null],
  ["none", null],
])("DataMart's package list %j reads as %j", async (data, packages) => {
  expect(await answering("datamart", 200, { status: "success", data }).packages?.()).toEqual(packages);
});

test("DataMart's number check keeps only certain answers about the numbers that were asked", async () => {
  const results = [
    { number: "0240000001", normalized: "0240000001", accepted: true },
    { number: "233240000002", normalized: "0240000002", accepted: false },
    { number: "0240000003", normalized: null, accepted: false },
    { number: "0240000004", normalized: "0240000004", accepted: null },
    { number: "0249999999", normalized: "0249999999", accepted: false },
  ];
  const asked = [1, 2, 3, 4, 5].map((last) => `024000000${last}`);
  const listed = async (status: number) =>
    Object.fromEntries((await answering("datamart", status, { results }).numberCheck.check(asked)).isListed);
  expect(await listed(200)).toEqual({ "0240000001": true, "0240000002": false });
  expect(await listed(503)).toEqual({});
});

describe.each(names)("%s", (name) => {
  test("a lost connection is unknown", async () => {
    const supplier = adapters[name](() => Promise.reject(new Error("reset")));
    expect((await supplier.buy(bundle)).outcome).toBe("unknown");
  });

  test("a reply is kept without the key", async () => {
    const { reply } = await answering(name, 401, error(`Bad key ${key}`)).buy(bundle);
    expect(reply).toContain("Bad key …");
  });
});

test("a reply is kept without the Ghana Card number, however it is spelt", async () => {
  const afa = {
    name: "Ama",
    phone: "0240000001",
    card: "GHA-123456789-0",
    dob: "1990-01-02",
    location: "Ho",
  };
  const supplier = answering("supply", 400, { afa, message: "gha1234567890 is taken" });
  const { reply } = await supplier.buy({ ...bundle, network: "AFA Registration", afa });
  expect(reply).not.toMatch(/123456789|1990/);
  expect(supplier.sent[0]?.url).toBe(`${url}/api/buy-afa`);
  expect(await supplier.sent[0]?.json()).toMatchObject({ apiData: { items: afa } });
});

test.each<[Name, number | null]>([
  ["datamart", 500],
  ["datamart", 1500],
  ["datamart", null],
  ["hubnet", null],
])("%s refuses a size of %s MB without a call", async (name, sizeMb) => {
  const supplier = answering(name, 200, {});
  expect((await supplier.buy({ ...bundle, sizeMb })).outcome).toBe("size_not_sold");
  expect(supplier.sent).toEqual([]);
});

test("two shops never send DataMart the same reference, nor read each other's webhooks", async () => {
  const refs: string[] = [];
  const shops = ["one shop", "another"].map((shopSecret) =>
    dataMart({ key, url, webhookSecret: "hook", shopSecret }, async (request) => {
      refs.push((await request.json<{ ref: string }>()).ref);
      return Response.json(order("pending"));
    }),
  );
  for (const shop of shops) await shop.buy(bundle);
  expect(new Set(refs).size).toBe(2);

  const text = JSON.stringify({ event: "order.completed", data: { orderReference: refs[0] } });
  const headers = new Headers({
    "X-DataMart-Signature": createHmac("sha256", "hook").update(text).digest("hex"),
  });
  const read = shops.map((shop) =>
    shop.readWebhook?.({ url, headers, body: new TextEncoder().encode(text) }),
  );
  expect(read).toMatchObject([
    { value: { reference: bundle.reference, progress: "delivered" } },
    { value: { reference: undefined } },
  ]);
});
