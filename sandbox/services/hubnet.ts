import { Hono } from "hono";
import { toCedis } from "#values/money";
import { mbPerGb } from "#values/sizes";
import { sandboxValues } from "../settings";
import type { Surroundings } from "../stand-in";
import { type BookStatus, costOf, OrderBook } from "./order-book";
import { type SupplierStandIn, supplierStandIn } from "./order-book-page";

const TOKEN = `Bearer ${sandboxValues("hubnet").key}`;

const STATUS_WORDS: Record<BookStatus, string> = {
  pending: "Accepted",
  processing: "In Progress",
  completed: "Delivered",
  failed: "Failed",
  refunded: "Cancelled",
};

export function hubnetStandIn(around: Surroundings): SupplierStandIn {
  // Hubnet documents no payload, so the shop is given none to rely on.
  const book = new OrderBook(around, async ({ webhook }) =>
    webhook ? around.callShop(webhook, { body: "{}" }) : 0,
  );
  const api = new Hono()
    .use(async (c, next) => (c.req.header("token") === TOKEN ? next() : refusal(401, "Invalid token")))
    .post("/:call{[a-z-]+-new-transaction}", async (c) => {
      const network = c.req.param("call").replace("-new-transaction", "");
      if (!["mtn", "at", "telecel", "big-time"].includes(network)) return c.notFound();
      const { phone, volume, reference, webhook } = await c.req.json();
      if (!/^0\d{9}$/.test(phone)) return refusal(400, "Invalid phone number");
      if (typeof volume !== "string" || !/^[1-9]\d*$/.test(volume)) return refusal(400, "Invalid volume");
      if (typeof reference !== "string" || !/^.{6,25}$/.test(reference))
        return refusal(400, "Invalid reference");
      if (book.find(reference)) return refusal(409, "Duplicate reference");
      if (around.faults.strikes("refuse")) {
        return c.json({
          status: "failed",
          event: "charge.rejected",
          message: "Service unavailable for this number",
        });
      }
      const gigabytes = Number(volume) / mbPerGb;
      const cost = costOf(gigabytes);
      if (cost > book.balancePesewas) return refusal(400, "Insufficient balance", { status_code: 402 });
      book.buy({ reference, receiver: phone, network, offer: `${gigabytes}GB`, webhook }, cost);
      return book.worded({
        status: "success",
        message: "Transaction submitted",
        data: { status: true, code: "0000" },
      });
    })
    .get("/check-transaction-status", (c) => {
      const order = book.find(c.req.query("reference") ?? "");
      const event = "query.success";
      if (!order) return c.json({ event, status: false, message: "Invalid path", data: null }, 404);
      return c.json({
        event,
        status: true,
        data: { reference: order.reference, status: STATUS_WORDS[order.status] },
      });
    })
    .get("/check_balance", (c) =>
      c.json({ status: true, data: { wallet_balance: toCedis(book.balancePesewas) } }),
    );
  return supplierStandIn("Hubnet", around, book, api);
}

function refusal(status: number, message: string, more: object = {}): Response {
  return Response.json({ success: false, message, ...more }, { status });
}
