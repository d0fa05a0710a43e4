import { z } from "@hono/zod-openapi";
import { momoAccounts, receiveMomoWebhook, startBalanceChain } from "#domain/money/top-ups";
import { toCedis } from "#values/money";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis } from "../input";
import type { WebhookHandler } from "../webhook";

const balanceJson = z.object({ account: z.enum(momoAccounts), balance: cedis });

export const momoEndpoints: Endpoint[] = [
  endpoint("put", "/admin/momo-balance", {
    summary: "Enter a mobile-money account's true balance, which starts its chain and automatic credit",
    access: "admin",
    body: balanceJson,
    answer: balanceJson,
    handle: async ({ shop, user, body }) =>
      mapOk(await startBalanceChain(shop, user, body), ({ account, balancePesewas }) => ({
        account,
        balance: toCedis(balancePesewas),
      })),
  }),
];

export const momoWebhook: WebhookHandler = async (shop, call) =>
  mapOk(await receiveMomoWebhook(shop, call), ({ message, outcome }) => ({
    kind: message.kind,
    amount: message.amountPesewas === null ? null : toCedis(message.amountPesewas),
    transactionId: message.transactionId,
    reference: message.reference,
    outcome,
  }));
