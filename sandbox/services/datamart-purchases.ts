import { Hono } from "hono";
import { minuteMs } from "#values/dates";
import { toCedis } from "#values/money";
import { mbPerGb } from "#values/sizes";
import type { Surroundings } from "../stand-in";
import { type DataMartBook, error, NETWORKS, orderFields } from "./datamart-book";
import type { BookStatus, Purchase } from "./order-book";

const SAME_BUNDLE_MS = 5 * minuteMs;

/** DataMart's `POST /purchase`, with its checks in its own order. */
export function purchases(book: DataMartBook, around: Surroundings): Hono {
  function check({ phoneNumber, network: code, capacity, ref }: Record<string, unknown>): Response {
    const network = NETWORKS.get(String(code));
    if (!phoneNumber || !network || !capacity) return error(400, "Missing required fields");
    if (!/^0\d{9}$/.test(String(phoneNumber))) return error(400, "Invalid phone number");
    const cost =
      typeof capacity === "string" ? book.prices.of(network, Number(capacity) * mbPerGb) : undefined;
    if (cost === undefined) return error(500, "Internal server error");
    if (around.faults.strikes("refuse")) return error(400, "This bundle is out of stock");
    // The balance is checked first, so a repeat can be told that it is too low.
    if (cost > book.balancePesewas) {
      const amounts = { currentBalance: toCedis(book.balancePesewas), requiredAmount: toCedis(cost) };
      return error(400, "Insufficient wallet balance", amounts);
    }
    const [reference, receiver] = [String(ref), String(phoneNumber)];
    if (book.find(reference)) return error(400, "Reference already exists. Please use a unique reference.");
    const purchase = { reference, receiver, network: String(code), offer: `${capacity}GB` };
    if (book.refusesSameBundle && wasJustBought(purchase)) {
      return error(400, "Duplicate order detected. Please wait 5 minutes before ordering this bundle again.");
    }
    return send(purchase, cost);
  }

  function wasJustBought({ receiver, offer }: Purchase): boolean {
    const since = around.now() - SAME_BUNDLE_MS;
    return book.bought.some(
      (order) =>
        order.recordedAs && order.receiver === receiver && order.offer === offer && order.boughtAt > since,
    );
  }

  function send(purchase: Purchase, cost: number): Response {
    if (book.upstreamFails) return error(400, "Unable to process your order. Please try again later.");
    if (book.upstreamTimesOut) {
      book.buy({ ...purchase, recordedAs: null, status: "completed" }, 0);
      return error(400, "Could not complete your purchase. Please try again later.");
    }
    const isReplaced = purchase.network === "TELECEL" && book.replacesTelecelReferences;
    // The time keeps a restarted sandbox from giving a reference that the shop already holds.
    const recordedAs = isReplaced ? `TC${around.now()}${book.bought.length}` : purchase.reference;
    const balanceBefore = toCedis(book.balancePesewas);
    const order = book.buy({ ...purchase, recordedAs, status: firstStatus(purchase) }, cost);
    const { id, transactionId, ...fields } = orderFields(book, order);
    const data = {
      purchaseId: id,
      transactionReference: transactionId,
      orderReference: recordedAs,
      ...fields,
      balanceBefore,
      balanceAfter: toCedis(book.balancePesewas),
      orderStatus: order.status,
    };
    return book.worded({ status: "success", message: "Data bundle purchased successfully", data }, 201);
  }

  function firstStatus({ network, receiver }: Purchase): BookStatus {
    if (network === "YELLO" && book.unlisted.has(receiver)) return "waiting";
    return book.completesAtOnce && !book.holdsDeliveries ? "completed" : "pending";
  }

  /** A key replays its first reply, a failure too. Text, since a Response cannot outlive its request. */
  const replies = new Map<string, { status: number; text: string }>();
  return new Hono().post("/", async (c) => {
    if (book.failsPurchases) return error(503, "Service temporarily unavailable");
    const body = await c.req.json();
    const key = c.req.header("X-Idempotency-Key");
    let reply = key ? replies.get(key) : undefined;
    if (reply && book.saysInProgress) {
      return error(409, "This request is still being processed", { code: "REQUEST_IN_PROGRESS" });
    }
    if (!reply) {
      const boughtBefore = book.bought.length;
      const response = check(body);
      // Its Telecel path drops the shop's reference, and nothing shows that it keeps the key.
      const isUnguarded = book.bought
        .slice(boughtBefore)
        .some(({ recordedAs, reference }) => recordedAs !== null && recordedAs !== reference);
      reply = { status: response.status, text: await response.text() };
      if (key && !isUnguarded) replies.set(key, reply);
    }
    return new Response(reply.text, {
      status: reply.status,
      headers: { "Content-Type": "application/json" },
    });
  });
}
