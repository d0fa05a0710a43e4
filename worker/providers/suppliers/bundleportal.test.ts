import { createHmac } from "node:crypto";
import { describe, expect, test } from "vitest";
import { bundle } from "#tests/supply-request";
import { hourMs, minuteMs } from "#values/dates";
import { bundlePortal } from "./bundleportal";

const settings = {
  key: "bp_live_key",
  url: "https://supplier.test",
  webhookSecret: "hook",
  shopSecret: "shop",
};
const answering = (status: number, body: unknown, headers = {}) =>
  bundlePortal(settings, async () => Response.json(body, { status, headers }));
const ours = `${answering(200, {}).referencePrefix}${bundle.reference}`;
const success = (data: object, more = {}) => ({ success: true, data, ...more });
const failure = (code?: string, message = "No") => ({ success: false, error: "Failed", message, code });

test.each([
  [200, success({ status: "processing" }), "accepted"],
  [200, success({ status: "cached" }), "accepted"],
  [200, success({ status: "completed" }), "delivered"],
  [200, success({ status: "failed" }), "unknown"],
  [200, success({ status: "processing" }, { duplicate: true }), "repeat"],
  [200, success({ status: "processing", duplicate: true }), "repeat"],
  [200, success({ status: "failed", duplicate: true }), "failed"],
  [200, success({ status: "completed", duplicate: true }), "delivered"],
  [200, failure(), "unknown"],
  [200, null, "unknown"],
  [400, failure(), "refused"],
  [400, failure(undefined, "No matching bundle"), "size_not_sold"],
  [400, failure(undefined, "Invalid phone number"), "number_refused"],
  [400, failure(undefined, "That reference already exists"), "unknown"],
  [400, "Bad Request", "unknown"],
  [401, failure(), "refused"],
  [402, failure(), "out_of_funds"],
  [403, failure("not_allowlisted"), "number_refused"],
  [403, failure("channel_locked"), "refused"],
  [403, failure("role_locked"), "refused"],
  [403, failure("suspended"), "refused"],
  [403, failure("paused"), "refused"],
  [404, "Not Found", "unknown"],
  [409, failure("pending_order"), "number_busy"],
  [409, failure("network_locked"), "refused"],
  [409, failure("something_new"), "unknown"],
  [429, failure(), "unknown"],
  [500, failure(), "unknown"],
  [503, failure("order_capacity_busy"), "unknown"],
])("a purchase answered with %i %j means %s", async (status, body, outcome) => {
  expect((await answering(status, body).buy(bundle)).outcome).toBe(outcome);
});

test.each([
  [429, failure(), { "Retry-After": "7" }, [true, 7000]],
  [429, { ...failure(), retry_after: 3 }, {}, [true, 3000]],
  [503, failure("order_capacity_busy"), {}, [true, undefined]],
  [503, failure(), { "Retry-After": "2" }, [true, 2000]],
  [503, failure("feature_disabled"), {}, [undefined, undefined]],
  [503, "Service Unavailable", {}, [undefined, undefined]],
  [500, failure(), {}, [undefined, undefined]],
])("%i %j with %j gives a slow-down and a wait of %j", async (status, body, headers, facts) => {
  const { isRateLimited, retryAfterMs } = await answering(status, body, headers).buy(bundle);
  expect([isRateLimited, retryAfterMs]).toEqual(facts);
});

test.each([
  [{ allowed: true, can_order: true }, true],
  [{ allowed: true, can_order: false, pending_order: {} }, true],
  [{ allowed: false, can_order: false }, false],
  [{ can_order: true }, true],
  [{ can_order: false }, undefined],
])("a number checked as %j is listed: %s", async (data, isListed) => {
  const checked = await answering(200, success(data)).numberCheck?.check([bundle.receiver]);
  expect(checked?.isListed.get(bundle.receiver)).toBe(isListed);
});

test("its other MTN routes are not in the package list", async () => {
  const bundles = [
    { network: "mtn", size_gb: 0.5, price: "2.5" },
    { network: "mtn_2", size_gb: 1, price: 3 },
  ];
  expect(await answering(200, success({ bundles })).packages?.()).toEqual([
    { network: "MTN", sizeMb: 500, pricePesewas: 250 },
  ]);
});

describe("a webhook", () => {
  function read(fields: object, sign = (hex: string) => `sha256=${hex}`) {
    const text = JSON.stringify({ order_id: ours, reference: "KT-1", amount: 8.5, ...fields });
    const headers = new Headers({
      "X-BundlePortal-Signature": sign(createHmac("sha256", "hook").update(text).digest("hex")),
    });
    return answering(200, {}).readWebhook?.({ url: "", headers, body: new TextEncoder().encode(text) });
  }

  test.each([
    ["order.completed", "completed", "delivered", 850],
    ["order.failed", "failed", "failed", undefined],
    ["order.cancelled", "cancelled", "failed", undefined],
    ["order.refunded", "completed", "failed", undefined],
    ["order.reviewed", "held", undefined, 850],
  ])("%s with the status %s means %s", (event, status, progress, chargePesewas) => {
    expect(read({ event, status })).toMatchObject({
      value: { reference: bundle.reference, supplierReference: "KT-1", progress, chargePesewas },
    });
  });

  test("is ignored if it is another shop's, and refused if it is wrongly signed", () => {
    expect(read({ order_id: `another-${bundle.reference}` })).toEqual({ ok: true, value: null });
    expect(read({}, (hex) => hex)).toMatchObject({ code: "unauthenticated" });
    expect(read({}, () => `sha256=${"0".repeat(64)}`)).toMatchObject({ code: "unauthenticated" });
  });
});

describe("a look-up", () => {
  const start = Date.UTC(2026, 9, 1, 12);

  /** A history of one order a second up to `start`, in pages of 50. Order 0 is the newest. */
  function withHistory(length: number, reshape = (page) => page) {
    const t = { now: start + 1000, pages: 0, reportedCalls: 0, rows: [], lookUp };
    const supplier = bundlePortal(
      settings,
      async (request) => {
        const { offset } = await request.json<{ offset: number }>();
        t.pages += 1;
        return Response.json(success({ transactions: reshape(t.rows.slice(offset, offset + 50)) }));
      },
      () => t.now,
    );
    t.rows = Array.from({ length }, (_, age) => ({
      order_id: `${supplier.referencePrefix}${age}`,
      status: "completed",
      created_at: new Date(start - age * 1000).toISOString(),
    }));
    async function lookUp(reference: unknown, createdAt = start - Number(reference) * 1000) {
      const answer = await supplier.lookUp({
        reference: String(reference),
        supplierReference: null,
        createdAt,
      });
      t.reportedCalls += answer.callsMade;
      return answer.outcome;
    }
    return t;
  }

  test("of 500 orders reads each page once, and reads afresh some seconds later", async () => {
    const t = withHistory(5000);
    for (let order = 0; order < 500; order++) expect(await t.lookUp(order)).toBe("delivered");
    expect(t.pages).toBe(10);
    t.rows[600] = { ...t.rows[600], status: "failed" };
    t.now += 10_000;
    expect(await t.lookUp(600)).toBe("failed");
    expect([t.pages, t.reportedCalls]).toEqual([10 + 13, 10 + 13]);
  });

  test("says not found only after reading to before the order was sent", async () => {
    const t = withHistory(5000);
    expect(await t.lookUp("lost", start - minuteMs)).toBe("not_found");
    expect(t.pages).toBe(4);
    expect(await withHistory(70).lookUp("lost", start - hourMs)).toBe("not_found");
  });

  test("gives up after 20 pages, and the next carries on from there", async () => {
    const t = withHistory(5000);
    expect([await t.lookUp(1500), t.pages]).toEqual(["out_of_reach", 20]);
    expect([await t.lookUp(1500), t.pages]).toEqual(["delivered", 31]);
    expect(t.reportedCalls).toBe(31);
  });

  test("gives up when pages are slow", async () => {
    const t = withHistory(5000, (page) => {
      t.now += 4000;
      return page;
    });
    expect([await t.lookUp(900), t.pages]).toEqual(["out_of_reach", 3]);
  });

  test("misses nothing when new orders push the pages down, or when several run at once", async () => {
    const t = withHistory(400, (page) => {
      t.rows.unshift(...Array(7).fill({ ...t.rows[0], order_id: null }));
      return page;
    });
    const outcomes = await Promise.all([399, 49, 50, 51, 200].map((order) => t.lookUp(order)));
    expect(outcomes).toEqual(Array(5).fill("delivered"));
  });

  test("does not use pages that were read before the order was sent, or sent again", async () => {
    const t = withHistory(10);
    const add = (name: string) =>
      t.rows.unshift({ ...t.rows[0], order_id: ours.replace(bundle.reference, name) });
    expect(await t.lookUp("resent", start)).toBe("not_found");
    add("resent");
    expect(await t.lookUp("resent", start)).toBe("delivered");
    add("new");
    t.now += 2000;
    expect(await t.lookUp("new", t.now - 1000)).toBe("delivered");
  });

  test.each([
    ["no list", () => undefined],
    [
      "another name for our reference",
      (page) => page.map(({ order_id, ...row }) => ({ ...row, id: order_id })),
    ],
    ["times that cannot be read", (page) => page.map((row) => ({ ...row, created_at: 7 }))],
    [
      "times with no zone",
      (page) => page.map((row) => ({ ...row, created_at: row.created_at.slice(0, 19) })),
    ],
    ["the oldest first", (page) => page.toReversed()],
  ])("in pages with %s proves nothing", async (_, reshape) => {
    expect(await withHistory(5000, reshape).lookUp("lost", start)).toMatch(/^(unknown|out_of_reach)$/);
  });
});
