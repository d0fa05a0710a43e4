import { matchFailures } from "#domain/fulfilment/batches";
import { readOrderList } from "#domain/selling/order-lists";
import { priceLines } from "#internal/selling/orders/price-lines";
import { catalog } from "#tests/order-lists";
import { refusalStatus } from "#values/result";
import { cartForm } from "../../../web/cart/cart.server";
import { parseForm } from "../../../web/forms/form.server";
import { api } from "../../../worker/api/app";
import { orderListEndpoints } from "../../../worker/api/endpoints/order-lists";
import { parseBody } from "../../../worker/api/input";

export interface Answer {
  status: number;
  message?: string;
  /** What was read, so that it is still in memory when that is measured. */
  value?: unknown;
}

const onSale = catalog.map((product) => ({
  ...product,
  packages: product.packages.map((one) => ({ ...one, isOnSale: true })),
}));
const bulkBody = orderListEndpoints.find(({ path }) => path === "/order/bulk").body;
const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** What each door does with a body, up to its first call to the database. */
export const doors = {
  list: async (bytes) => answerOf(await readOrderList(bytes, { network: "MTN", catalog })),
  report,
  async json(bytes) {
    // The API weighs a body before it asks who is calling, and parses it only afterwards.
    const request = new Request("https://shop.test/api/order/bulk", { method: "POST", body: bytes });
    const stranger = await api.fetch(request, { countCall: async () => true });
    if (stranger.status !== 401) return { status: stranger.status, message: (await stranger.json()).message };
    const body = parseBody(bulkBody, text(bytes));
    return answerOf(body.ok ? priceLines(onSale, [], { level: "Agent" }, body.value.rows) : body);
  },
  form: (bytes) => form(bytes, "application/x-www-form-urlencoded"),
  multipart: (bytes) => form(bytes, "multipart/form-data; boundary=x"),
} satisfies Record<string, (bytes: Uint8Array) => Promise<Answer>>;

async function report(bytes: Uint8Array): Promise<Answer> {
  const reached = new Error("The database was reached");
  const shop = {
    get db() {
      throw reached;
    },
  };
  try {
    return answerOf(await matchFailures(shop, { level: "Admin", status: "Active" }, "B-1", text(bytes)));
  } catch (error) {
    if (error === reached) return { status: 200 };
    throw error;
  }
}

async function form(body: Uint8Array, type: string): Promise<Answer> {
  const headers = { "Content-Type": type, "Content-Length": String(body.length) };
  try {
    const parsed = await parseForm(
      new Request("https://shop.test/", { method: "POST", headers, body }),
      cartForm,
    );
    return parsed.ok
      ? { status: 200, value: parsed }
      : { status: parsed.refused.init.status, message: parsed.refused.data.message };
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    return { status: thrown.init.status, message: thrown.data };
  }
}

function answerOf(result): Answer {
  return result.ok
    ? { status: 200, value: result.value }
    : { status: refusalStatus[result.code], message: result.message };
}
