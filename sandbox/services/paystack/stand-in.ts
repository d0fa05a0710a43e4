import { createHmac } from "node:crypto";
import { Hono } from "hono";
import { sandboxValues } from "../../settings";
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

const KEY = sandboxValues("paystack").key;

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

function createControls({ callShop, now }: Surroundings): PaystackControls {
  const send: Send = (event, data) => {
    const body = JSON.stringify({ event, data });
    const signature = createHmac("sha512", KEY).update(body).digest("hex");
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
      if (c.req.header("Authorization") !== `Bearer ${KEY}`) {
        return c.json(errorBody("invalid_key", "Invalid key"), 401);
      }
      if (around.faults.strikes("refuse")) {
        return c.json(errorBody("rate_limited", "Too many requests", "api_error"), 429);
      }
      expire(controls);
      return next();
    })
    .route("/", transactionApi(around, controls))
    .route("/", promptApi(around, controls))
    .route("/", refundApi(controls))
    .route("/", transferApi(controls, around.now));
}

function expire(controls: PaystackControls): void {
  controls.expirePrompts();
  controls.expireTransfers();
}
