import { z } from "@hono/zod-openapi";
import { adjustWallet } from "#domain/money/wallet";
import { checkBooks } from "#domain/office/books";
import { toCedis } from "#values/money";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis, optional } from "../input";

export const walletEndpoints: Endpoint[] = [
  endpoint("put", "/user/balance", {
    summary: "Credit a wallet, or debit it with a negative amount",
    access: "admin",
    idempotent: true,
    body: z.object({
      amount: cedis,
      chosenId: z.string(),
      reason: optional(z.string()).describe("The user sees it on their statement."),
    }),
    answer: z.object({ balance: cedis }),
    async handle({ shop, user, body: { amount, chosenId, reason }, idempotencyKey }) {
      const adjusted = await adjustWallet(shop, user, { userId: chosenId, amount, reason, idempotencyKey });
      return mapOk(adjusted, ({ balancePesewas }) => ({ balance: toCedis(balancePesewas) }));
    },
  }),
  endpoint("get", "/admin/books", {
    summary: "Check the ledger against balances, orders, top-ups and report totals",
    access: "admin",
    answer: z.object({ balanced: z.boolean(), problems: z.array(z.string()) }),
    handle: ({ shop, user }) => checkBooks(shop, user),
  }),
];
