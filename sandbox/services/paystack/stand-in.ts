import { createHmac } from "node:crypto";
import { Hono } from "hono";
import type { Account } from "../../accounts";
import type { StandIn, Surroundings } from "../../stand-in";
import { errorBody, type Send } from "./common";
import { paymentPages } from "./payment-pages";
import { phonePage } from "./phone-page";
import { createPromptControls, type PromptControls, promptApi } from "./prompts";
import { refundApi } from "./refund-api";
import { createRefundControls, type RefundControls } from "./refunds";
import { createTransactionControls, type TransactionControls, transactionApi } from "./transactions";
import { transferApi } from "./transfer-api";
import { transferPage } from "./transfer-page";
import { createTransferControls, type TransferControls } from "./transfers";

/** What a payer, a bank or the dashboard can do. Each that sends a webhook gives the shop's status for it. */
export type PaystackControls = TransactionControls &
  PromptControls &
  RefundControls &
  TransferControls & { send: Send };

export function paystackStandIn(around: Surroundings): StandIn & PaystackControls {
  const controls = createControls(around);
  return {
    ...controls,
    api: createApi(around, controls),
    pages: paymentPages(around, controls)
      .route("/phone", phonePage(around, controls))
      .route("/transfers", transferPage(around, controls)),
    links: [
      { path: "/phone", label: "The payer's phone: prompts and codes" },
      { path: "/payments", label: "Payments, refunds and disputes" },
      { path: "/transfers", label: "Transfers to mobile money" },
    ],
    tick: async () => expire(controls),
  };
}

function createControls({ account, callShop, now }: Surroundings): PaystackControls {
  const send: Send = (event, data) => {
    const body = inModeOf(account, JSON.stringify({ event, data }));
    const signature = createHmac("sha512", account.key).update(body).digest("hex");
    return callShop("/api/webhooks/paystack", { headers: { "x-paystack-signature": signature }, body });
  };
  const payments = createTransactionControls(send);
  return {
    send,
    ...payments,
    ...createPromptControls(payments, now),
    ...createRefundControls(payments, send, now),
    ...createTransferControls(send, now),
  };
}

function createApi(around: Surroundings, controls: PaystackControls): Hono {
  return new Hono()
    .use(async (c, next) => {
      if (!around.account.admits(c.req.header("Authorization"), "Bearer ")) {
        return c.json(errorBody("invalid_key", "Invalid key"), 401);
      }
      if (around.faults.strikes("refuse")) {
        return c.json(errorBody("rate_limited", "Too many requests", "api_error"), 429);
      }
      expire(controls);
      await next();
      if (isLive(around.account)) c.res = new Response(inModeOf(around.account, await c.res.text()), c.res);
      return undefined;
    })
    .route("/", transactionApi(around, controls))
    .route("/", promptApi(around, controls))
    .route("/", refundApi(controls))
    .route("/", transferApi(controls, around.now));
}

function isLive({ key }: Account): boolean {
  return key.startsWith("sk_live_");
}

/** The records are written as a test account's. */
function inModeOf(account: Account, json: string): string {
  return isLive(account) ? json.replaceAll('"domain":"test"', '"domain":"live"') : json;
}

function expire(controls: PaystackControls): void {
  controls.expirePrompts();
  controls.expireTransfers();
}
