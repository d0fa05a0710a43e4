import { createHmac } from "node:crypto";
import { Hono } from "hono";
import { toCedis } from "#values/money";
import type { Network } from "#values/networks";
import { mbPerGb } from "#values/sizes";
import { sandboxValues } from "../settings";
import type { Surroundings } from "../stand-in";
import { type BookOrder, OrderBook } from "./order-book";
import { type SupplierStandIn, supplierStandIn } from "./order-book-page";

const SWITCHES = {
  refusesBusyNumbers: "Refuse an order for a number that has one open",
  queuesByHand: "Call open orders “cached”: paid, and queued for delivery by hand",
  marksDuplicatesInData: "Mark a repeat inside the reply's data, and not at its top",
  isBusy: "Answer purchases with “too busy”, and buy nothing",
  errsAfterBuying: "Buy, and then answer with a server error",
  isLocked: "Be closed for maintenance",
  failsPackageList: "Fail to give the package list",
  failsNumberCheck: "Fail to check numbers",
};

type PortalBook = OrderBook & Record<keyof typeof SWITCHES, boolean>;
type Fields = Record<string, unknown>;

const { webhookSecret: FIRST_WEBHOOK_SECRET } = sandboxValues("bundleportal");
const NETWORKS = new Map<unknown, Network>([
  ["mtn", "MTN"],
  ["telecel", "Telecel"],
  ["airteltigo", "AirtelTigo"],
]);
const SIZES = {
  MTN: [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 50],
  Telecel: [5, 10, 15, 20, 25, 30, 40, 50],
  AirtelTigo: [1, 2, 3, 4, 5, 10, 15, 20],
};
/** However many rows are asked for. */
const LONGEST_PAGE = 50;

export function bundlePortalStandIn(around: Surroundings): SupplierStandIn<PortalBook> {
  let webhookSecret = FIRST_WEBHOOK_SECRET;
  const book: PortalBook = Object.assign(new OrderBook(around, { notify: sendWebhook, sizes: SIZES }), {
    refusesBusyNumbers: true,
    queuesByHand: false,
    marksDuplicatesInData: false,
    isBusy: false,
    errsAfterBuying: false,
    isLocked: false,
    failsPackageList: false,
    failsNumberCheck: false,
  });
  around.faults.spares = async (call) => /verify_number|get_bundles/.test(await call.text());

  function fieldsOf(order: BookOrder): Fields {
    const { reference: order_id, recordedAs: reference, network, receiver: recipient, offer: bundle } = order;
    const ended = order.status === "completed" ? "completed" : "failed";
    const status = isOpen(order) ? (book.queuesByHand ? "cached" : "processing") : ended;
    return { order_id, reference, network, recipient, bundle, amount: toCedis(order.costPesewas), status };
  }

  /** Only for an order that has ended, and once, whatever the shop answers. */
  async function sendWebhook(order: BookOrder): Promise<number> {
    if (isOpen(order)) return 0;
    const body = JSON.stringify({
      event: `order.${order.status}`,
      ...fieldsOf(order),
      failure_reason: order.status === "failed" ? "The network did not deliver it" : null,
      settled_at: new Date(around.now()).toISOString(),
    });
    const signature = `sha256=${createHmac("sha256", webhookSecret).update(body).digest("hex")}`;
    return around.callShop("/api/webhooks/bundleportal", {
      headers: { "X-BundlePortal-Signature": signature },
      body,
    });
  }

  const openOrderTo = (recipient: unknown): BookOrder | undefined =>
    book.bought.find((order) => order.receiver === recipient && isOpen(order));

  function placeOrder({ network: code, recipient, package_size: size, order_id: id }: Fields): Response {
    if (book.failsPurchases) return failure(500, "Server error");
    if (book.isBusy) return slowDown(503, "order_capacity_busy", 5);
    if (book.isLocked) return failure(403, "Ordering is paused for maintenance", "channel_locked");
    const network = NETWORKS.get(code);
    const [receiver, reference] = [String(recipient), String(id)];
    if (!network || typeof size !== "number" || !/^[\w-]{1,80}$/.test(reference))
      return failure(400, "Invalid request");
    if (!/^0\d{9}$/.test(receiver)) return failure(400, "Invalid phone number");
    const first = book.bought.find((order) => order.reference === reference);
    if (first && book.marksDuplicatesInData) return success({ ...fieldsOf(first), duplicate: true });
    if (first) return Response.json({ success: true, duplicate: true, data: fieldsOf(first) });
    const cost = book.prices.of(network, size * mbPerGb);
    if (cost === undefined) return failure(400, "No matching bundle");
    if (network === "MTN" && book.unlisted.has(receiver))
      return failure(403, "Recipient not approved", "not_allowlisted");
    if (book.refusesBusyNumbers && openOrderTo(receiver)) {
      return failure(409, "This number has an order in progress", "pending_order");
    }
    if (around.faults.strikes("refuse"))
      return failure(409, "This network is out of stock", "network_locked");
    if (cost > book.balancePesewas) return failure(402, "Insufficient balance");
    const recordedAs = `KT-${88_000 + book.bought.length}`;
    const order = book.buy(
      { reference, recordedAs, receiver, network: String(code), offer: `${size}GB` },
      cost,
    );
    if (book.errsAfterBuying) return failure(500, "Server error");
    return book.worded({
      success: true,
      data: { ...fieldsOf(order), new_balance: toCedis(book.balancePesewas) },
    });
  }

  const actions: Record<string, (fields: Fields) => Response> = {
    place_order: placeOrder,
    check_balance: () => success({ wallet_balance: toCedis(book.balancePesewas), currency: "GHS" }),
    check_status: () => failure(410, "Order status is not polled", "polling_disabled"),
    get_bundles({ network: asked }) {
      if (book.failsPackageList) return failure(500, "Server error");
      const bundles = [...NETWORKS]
        .filter(([code]) => code === (asked ?? code))
        .flatMap(([code, network]) => book.prices.listed(network).map((listed) => ({ code, ...listed })))
        .map(({ code, gigabytes, pesewas }, id) => ({
          id,
          network: code,
          size: `${gigabytes}GB`,
          size_gb: gigabytes,
          price: toCedis(pesewas),
          validity: "30 days",
        }));
      return success({ bundles, count: bundles.length });
    },
    verify_number({ network, recipient }) {
      if (book.failsNumberCheck) return failure(500, "Server error");
      const allowed = network !== "mtn" || !book.unlisted.has(String(recipient));
      const open = openOrderTo(recipient);
      return success({
        allowed,
        can_order: allowed && !open,
        allowlist_message: allowed ? null : "This number is awaiting approval.",
        pending_order: open ? fieldsOf(open) : null,
      });
    },
    get_transactions({ limit = LONGEST_PAGE, offset = 0 }) {
      const [from, length] = [Number(offset), Math.min(Number(limit), LONGEST_PAGE)];
      const transactions = book.bought
        .toReversed()
        .slice(from, from + length)
        .map((order) => ({
          order_id: order.reference,
          status: fieldsOf(order).status,
          created_at: new Date(order.boughtAt).toISOString(),
        }));
      return success({ transactions, count: transactions.length });
    },
    set_webhook({ webhook_url }) {
      webhookSecret = `whsec_${crypto.randomUUID()}`;
      return success({ webhook_url, webhook_secret: webhookSecret });
    },
  };

  const api = new Hono().post("/", async (c) => {
    if (!around.account.admits(c.req.header("x-api-key"))) return failure(401, "Invalid API key");
    const fields = await c.req.json<Fields>();
    const action = String(fields.action);
    // Orders and reads each have an allowance of their own.
    const kind = action === "place_order" ? "order" : "read";
    const allowance = book.countCall(kind);
    if (allowance?.isOver) return slowDown(429, `${kind}_rate_limited`, allowance.resetInSeconds);
    return (Object.hasOwn(actions, action) && actions[action]?.(fields)) || failure(400, "Invalid action");
  });
  return supplierStandIn("Bundle Portal", around, book, api, SWITCHES);
}

function isOpen({ status }: BookOrder): boolean {
  return !["completed", "failed", "refunded"].includes(status);
}

function success(data: object): Response {
  return Response.json({ success: true, data });
}

function failure(status: number, message: string, code?: string): Response {
  return Response.json({ success: false, error: message, message, code }, { status });
}

function slowDown(status: number, code: string, seconds: number): Response {
  const response = failure(status, "Try again shortly", code);
  response.headers.set("Retry-After", String(seconds));
  return response;
}
