import { OpenAPIHono } from "@hono/zod-openapi";
import { bodyLimit } from "hono/body-limit";
import { getPath } from "hono/utils/url";
import { logError } from "#domain/kernel";
import { maxBodyBytes } from "#values/body-limits";
import { refuse } from "#values/result";
import { type ApiEnv, refusalResponse } from "./context";
import { documentOf } from "./document";
import { type Endpoint, mount } from "./endpoint";
import { accountEndpoints } from "./endpoints/accounts";
import { earningsEndpoints } from "./endpoints/earnings";
import { extraEndpoints } from "./endpoints/extras";
import { guestRefundEndpoints } from "./endpoints/guest-refunds";
import { guestEndpoints } from "./endpoints/guests";
import { momoEndpoints } from "./endpoints/momo";
import { notificationEndpoints } from "./endpoints/notifications";
import { orderListEndpoints } from "./endpoints/order-lists";
import { orderPreviewEndpoint } from "./endpoints/order-preview";
import { orderEndpoints } from "./endpoints/orders";
import { paymentEndpoints } from "./endpoints/payments";
import { payoutEndpoints } from "./endpoints/payouts";
import { problemEndpoints } from "./endpoints/problems";
import { productEndpoints } from "./endpoints/products";
import { reportEndpoints } from "./endpoints/reports";
import { routeEndpoints } from "./endpoints/routes";
import { salesEndpoints } from "./endpoints/sales";
import { serviceEndpoints } from "./endpoints/service";
import { specialPriceEndpoints } from "./endpoints/special-prices";
import { staffEndpoints } from "./endpoints/staff";
import { storeEndpoints } from "./endpoints/stores";
import { telegramEndpoints } from "./endpoints/telegram";
import { topUpEndpoints } from "./endpoints/top-ups";
import { userEndpoints } from "./endpoints/users";
import { walletEndpoints } from "./endpoints/wallets";
import { connectLive } from "./live/connect";
import { referencePage, referencePolicy } from "./reference/page";
import { receiveWebhook } from "./webhook";

/** Every call, under its heading in the reference. */
export const endpoints: Record<string, Endpoint[]> = {
  Accounts: accountEndpoints,
  Users: [...userEndpoints, ...specialPriceEndpoints],
  Staff: staffEndpoints,
  Products: productEndpoints,
  Orders: [orderPreviewEndpoint, ...orderEndpoints],
  "Order lists": orderListEndpoints,
  Stores: storeEndpoints,
  Suppliers: routeEndpoints,
  Problems: problemEndpoints,
  Notifications: notificationEndpoints,
  "Top-ups": topUpEndpoints,
  "Mobile money": momoEndpoints,
  Payments: paymentEndpoints,
  Guests: guestEndpoints,
  Payouts: payoutEndpoints,
  "Guests' refunds and problems": guestRefundEndpoints,
  Wallets: walletEndpoints,
  Earnings: earningsEndpoints,
  Sales: salesEndpoints,
  Reports: reportEndpoints,
  Telegram: telegramEndpoints,
  "Other information": extraEndpoints,
  Service: serviceEndpoints,
};

/** Routes are written without `/api`. Some clients double a slash or add one at the end. */
export const api = new OpenAPIHono<ApiEnv>({
  getPath: (request) =>
    getPath(request)
      .slice("/api".length)
      .replace(/\/+/g, "/")
      .replace(/(.)\/$/, "$1") || "/",
});

api.get("/live", connectLive);

api.use(async (c, next) => {
  c.header("Cache-Control", "no-store");
  await next();
});
api.use(
  bodyLimit({
    maxSize: maxBodyBytes,
    onError: (c) =>
      refusalResponse(
        c,
        refuse("too_large", "A request's body can be at most 2 MB, and an order list 1 MB."),
      ),
  }),
);

for (const [tag, list] of Object.entries(endpoints)) mount(api, tag, list);
api.post("/webhooks/:name", receiveWebhook);

const document = documentOf(api);
api.get("/openapi.json", (c) => c.json(document(c.env.shop)));
api.get("/docs", (c) =>
  c.html(referencePage(document(c.env.shop)), 200, { "Content-Security-Policy": referencePolicy }),
);

api.notFound((c) => refusalResponse(c, refuse("not_found", "There is no such call.")));
api.onError((error, c) => {
  const { requestId } = c.env;
  logError("A request failed", error);
  const message = `Something went wrong on our side (request ${requestId}). It is safe to retry with the same Idempotency-Key.`;
  return c.json({ code: "internal_error", message }, 500);
});
