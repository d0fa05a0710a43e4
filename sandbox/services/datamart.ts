import { createHmac } from "node:crypto";
import { Hono } from "hono";
import { toCedis } from "#values/money";
import { sandboxValues } from "../settings";
import type { Surroundings } from "../stand-in";
import { costOf, OrderBook } from "./order-book";
import { type SupplierStandIn, supplierStandIn } from "./order-book-page";

const { key: KEY, webhookSecret: WEBHOOK_SECRET } = sandboxValues("datamart");
const NETWORKS = ["YELLO", "TELECEL", "AT_PREMIUM"];

export function dataMartStandIn(around: Surroundings): SupplierStandIn {
  const book = new OrderBook(around, ({ reference, receiver, network, status }) => {
    const body = JSON.stringify({
      event: `order.${status === "pending" ? "created" : status}`,
      timestamp: new Date(around.now()).toISOString(),
      data: { orderReference: reference, phone: receiver, network, status },
    });
    const signature = createHmac("sha256", WEBHOOK_SECRET).update(body).digest("hex");
    return around.callShop("/api/webhooks/datamart", {
      headers: { "X-DataMart-Signature": signature },
      body,
    });
  });

  function purchase({ phoneNumber, network, capacity, ref }: Record<string, unknown>): Response {
    if (typeof capacity !== "string") return error(500, "Internal server error");
    if (!/^0\d{9}$/.test(String(phoneNumber))) return error(400, "Invalid phone number");
    if (!NETWORKS.includes(String(network)) || !/^[1-9]\d*$/.test(capacity))
      return error(400, "Invalid bundle");
    if (around.faults.strikes("refuse")) return error(400, "This bundle is out of stock");
    const cost = costOf(Number(capacity));
    const [price, balanceBefore] = [toCedis(cost), toCedis(book.balancePesewas)];
    // As at DataMart, the balance is checked first, so a repeat can be told that it is too low.
    if (cost > book.balancePesewas) {
      return error(400, "Insufficient wallet balance", {
        currentBalance: balanceBefore,
        requiredAmount: price,
      });
    }
    const reference = String(ref);
    if (book.find(reference)) return error(400, "Reference already exists. Please use a unique reference.");
    book.buy(
      { reference, receiver: String(phoneNumber), network: String(network), offer: `${capacity}GB` },
      cost,
    );
    const balanceAfter = toCedis(book.balancePesewas);
    const data = {
      orderReference: ref,
      network,
      capacity,
      price,
      balanceBefore,
      balanceAfter,
      orderStatus: "pending",
    };
    return book.worded({ status: "success", message: "Data bundle purchased successfully", data }, 201);
  }

  /** A key replays its first reply, a failure too. Text, since a Response cannot outlive its request. */
  const replies = new Map<string, { status: number; text: string }>();
  const api = new Hono()
    .use(async (c, next) => (c.req.header("X-API-Key") === KEY ? next() : error(401, "Invalid API key")))
    .post("/purchase", async (c) => {
      const body = await c.req.json();
      const key = c.req.header("X-Idempotency-Key");
      let reply = key ? replies.get(key) : undefined;
      if (!reply) {
        const response = purchase(body);
        reply = { status: response.status, text: await response.text() };
        if (key) replies.set(key, reply);
      }
      return new Response(reply.text, {
        status: reply.status,
        headers: { "Content-Type": "application/json" },
      });
    })
    .get("/order-status/:reference", (c) => {
      const order = book.find(c.req.param("reference"));
      if (!order) return error(404, "Order not found");
      return c.json({ status: "success", data: { reference: order.reference, orderStatus: order.status } });
    })
    .get("/balance", (c) => c.json({ status: "success", data: { balance: toCedis(book.balancePesewas) } }));
  return supplierStandIn("DataMart", around, book, api);
}

function error(status: number, message: string, more: object = {}): Response {
  return Response.json({ status: "error", message, ...more }, { status });
}
