import { createHmac } from "node:crypto";
import { Hono } from "hono";
import { toCedis } from "#values/money";
import { sandboxValues } from "../settings";
import type { Surroundings } from "../stand-in";
import {
  DATAMART_SWITCHES,
  type DataMartBook,
  error,
  NETWORKS,
  openDataMartBook,
  orderFields,
} from "./datamart-book";
import { numberChecks } from "./datamart-numbers";
import { purchases } from "./datamart-purchases";
import type { BookOrder } from "./order-book";
import { type SupplierStandIn, supplierStandIn } from "./order-book-page";

const { webhookSecret: WEBHOOK_SECRET } = sandboxValues("datamart");

export function dataMartStandIn(around: Surroundings): SupplierStandIn<DataMartBook> {
  const book = openDataMartBook(around, sendWebhook);
  around.faults.spares = ({ path }) => /verify-number|data-packages/.test(path);

  function sendWebhook(order: BookOrder): Promise<number> {
    const { id, transactionId, ...fields } = orderFields(book, order);
    const { status, receiver: phone, recordedAs: orderReference } = order;
    const event = `order.${status === "pending" || status === "waiting" ? "created" : status}`;
    const body = JSON.stringify({
      event,
      timestamp: new Date(around.now()).toISOString(),
      data: { orderId: id, orderReference, transactionId, phone, ...fields, status },
    });
    const signature = createHmac("sha256", WEBHOOK_SECRET).update(body).digest("hex");
    const headers = { "X-DataMart-Signature": signature, "X-DataMart-Event": event };
    return around.callShop("/api/webhooks/datamart", { headers, body });
  }

  const api = new Hono()
    .use(async (c, next) =>
      around.account.admits(c.req.header("X-API-Key")) ? next() : error(401, "Invalid API key"),
    )
    // These have limits of their own, so they come before the general one.
    .route("/verify-number", numberChecks(book))
    .use(async (c, next) => {
      const allowance = book.countCall();
      if (!allowance) return next();
      const { isOver, ...rateLimit } = allowance;
      if (isOver) return error(429, "Rate limit exceeded", { code: "RATE_LIMIT_EXCEEDED", rateLimit });
      await next();
      const body = await c.res
        .clone()
        .json<object>()
        .catch(() => undefined);
      if (body) c.res = Response.json({ ...body, rateLimit }, { status: c.res.status });
      return undefined;
    })
    .route("/purchase", purchases(book, around))
    .get("/order-status/:reference", (c) => {
      const order = book.find(c.req.param("reference"));
      if (!order) return error(404, "Order not found");
      const { id, transactionId: _, ...fields } = orderFields(book, order);
      const { recordedAs: reference, receiver: phoneNumber, status: orderStatus } = order;
      return c.json({
        status: "success",
        data: { orderId: id, reference, phoneNumber, ...fields, orderStatus },
      });
    })
    .get("/balance", (c) => c.json({ status: "success", data: { balance: toCedis(book.balancePesewas) } }))
    .get("/data-packages", (c) => {
      if (book.failsPackageList) return error(500, "Internal server error");
      const asked = [...NETWORKS].filter(([code]) => code === (c.req.query("network") ?? code));
      const lists = asked.map(([code, network]) => [
        code,
        book.prices.listed(network).map(({ gigabytes, pesewas }) => ({
          capacity: String(gigabytes),
          mb: String(gigabytes * 1024),
          network: code,
          price: toCedis(pesewas).toFixed(2),
        })),
      ]);
      return c.json({ status: "success", pricingTier: "reseller", data: Object.fromEntries(lists) });
    });
  return supplierStandIn("DataMart", around, book, api, DATAMART_SWITCHES);
}
