import { Hono } from "hono";
import { toCedis } from "#values/money";
import type { Network } from "#values/networks";
import { mbPerGb } from "#values/sizes";
import type { Surroundings } from "../stand-in";
import { type BookStatus, OrderBook } from "./order-book";
import { type SupplierStandIn, supplierStandIn } from "./order-book-page";

const NETWORKS: Record<string, Network> = {
  mtn: "MTN",
  at: "AirtelTigo",
  telecel: "Telecel",
  "big-time": "AirtelTigo",
};

const STATUS_WORDS: Record<BookStatus, string> = {
  pending: "Accepted",
  waiting: "Accepted",
  processing: "In Progress",
  completed: "Delivered",
  failed: "Failed",
  refunded: "Cancelled",
};

export function hubnetStandIn(around: Surroundings): SupplierStandIn {
  // Hubnet documents no payload, so the shop is given none to rely on.
  const book = new OrderBook(around, {
    notify: async ({ webhook }) => (webhook ? around.callShop(webhook, { body: "{}" }) : 0),
  });
  const api = new Hono()
    .use(async (c, next) =>
      around.account.admits(c.req.header("token"), "Bearer ") ? next() : refusal(401, "Invalid token"),
    )
    // Its limit is for each endpoint, and it does not say when to come back.
    .use(async (c, next) => (book.countCall(c.req.path)?.isOver ? refusal(429, "Too many requests") : next()))
    .post("/:call{[a-z-]+-new-transaction}", async (c) => {
      const network = c.req.param("call").replace("-new-transaction", "");
      const sold = NETWORKS[network];
      if (!sold) return c.notFound();
      if (book.failsPurchases) return refusal(503, "Service unavailable");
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
      const cost = book.prices.of(sold, Number(volume));
      if (cost === undefined) return refusal(400, "Invalid volume");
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
