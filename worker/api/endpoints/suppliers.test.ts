import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { openShopWithServices } from "#tests/open-services";
import { succeeded } from "#tests/results";
import { only } from "#values/assert";
import { sandboxValues } from "../../../sandbox/settings";
import { api } from "../app";

const secret = sandboxValues("datamart").webhookSecret;
const signed = (body: string, key: string = secret): Record<string, string> => ({
  "X-DataMart-Signature": createHmac("sha256", key).update(body).digest("hex"),
});
const completed = (orderReference: unknown): string =>
  JSON.stringify({ event: "order.completed", data: { orderReference, status: "completed" } });

/** A shop with one order that the supplier has accepted. */
async function withSentOrder(supplier: "datamart" | "hubnet", settings: Record<string, string> = {}) {
  const opened = await openShopWithServices(settings);
  const { shop, admin, sandbox, runJobs, sql } = opened;
  const buyer = await opened.person("Customer", { cedis: 50 });
  succeeded(await setRoute(shop, admin, "MTN", [supplier]));
  await opened.buy(buyer);
  await runJobs();
  async function post(address: string, body: string, headers = {}): Promise<number> {
    const request = new Request(new URL(address, shop.url), { method: "POST", body, headers });
    const { status } = await api.fetch(request, { shop, requestId: "test" });
    await runJobs();
    return status;
  }
  const status = async () => only(await sql("select status from orders"), "the order").status;
  return { ...opened, post, status, sent: only(sandbox[supplier].bought, "the purchase") };
}

test("only a signed DataMart webhook that names the order moves it", async () => {
  const { post, status, sent, expectBalancedBooks } = await withSentOrder("datamart");
  const [path, body] = ["/api/webhooks/datamart", completed(sent.reference)];
  expect(await post(path, body)).toBe(401);
  expect(await post(path, body, signed(body, "another secret"))).toBe(401);
  for (const other of [completed(null), completed(""), completed(`${sent.reference}9`), "null", "not JSON"]) {
    expect(await post(path, other, signed(other))).toBe(200);
  }
  expect(await status()).toBe("processing");

  expect(await Promise.all([1, 2].map(() => post(path, body, signed(body))))).toEqual([200, 200]);
  expect(await status()).toBe("completed");
  await expectBalancedBooks();
});

test("with no secret set, every DataMart webhook is refused", async () => {
  const { post, sent } = await withSentOrder("datamart", { DATAMART_WEBHOOK_SECRET: "" });
  const body = completed(sent.reference);
  expect(await post("/api/webhooks/datamart", body, signed(body, ""))).toBe(401);
});

test("Hubnet's webhook needs its order's secret, and only the look-up is believed", async () => {
  const { post, status, sent, expectBalancedBooks } = await withSentOrder("hubnet");
  const address = sent.webhook ?? "";
  for (const wrong of ["/api/webhooks/hubnet", `${address}0`, address.replace(sent.reference, "ANOTHER-1")]) {
    expect(await post(wrong, "{}")).toBe(401);
  }
  expect(await post(address, JSON.stringify({ data: { status: "Delivered" } }))).toBe(200);
  expect(await status()).toBe("processing");

  sent.status = "completed";
  expect(await post(address, "")).toBe(200);
  expect(await status()).toBe("completed");
  await expectBalancedBooks();
});
