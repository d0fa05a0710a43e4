import { z } from "@hono/zod-openapi";
import { adjustWallet, writeOffDebt } from "#domain/money/wallet";
import { checkBooks } from "#domain/office/books";
import { toCedis } from "#values/money";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis, optional } from "../input";
import { toUserJson, userJson } from "../json/user";

export const walletEndpoints: Endpoint[] = [
  endpoint("put", "/user/balance", {
    summary: "Credit a wallet, or debit it with a negative amount",
    access: "admin",
    idempotent: true,
    body: z.object({
      amount: cedis,
      chosenId: z.string(),
      reason: optional(z.string()).describe("The user sees it on their statement."),
      allowDebt: z
        .boolean()
        .optional()
        .describe("Records what the wallet cannot cover as a debt. Without it, such a debit is refused."),
    }),
    answer: z.object({ balance: cedis, debt: cedis }),
    async handle({ shop, user, body: { amount, chosenId, ...rest }, idempotencyKey }) {
      const adjusted = await adjustWallet(shop, user, { userId: chosenId, amount, ...rest, idempotencyKey });
      return mapOk(adjusted, ({ balancePesewas, user: owner }) => ({
        balance: toCedis(balancePesewas),
        debt: toCedis(owner.debtPesewas),
      }));
    },
  }),
  endpoint("post", "/user/{id}/write-off", {
    summary: "Give up all or part of a user's debt, as the shop's loss",
    access: "admin",
    idempotent: true,
    body: z.object({ amount: cedis, reason: z.string().describe("The user sees it on their statement.") }),
    answer: userJson,
    handle: async ({ shop, user, param, body, idempotencyKey }) =>
      mapOk(await writeOffDebt(shop, user, { ...body, userId: param("id"), idempotencyKey }), toUserJson),
  }),
  endpoint("get", "/admin/books", {
    summary: "Check the ledger against balances, orders, top-ups and report totals",
    access: "admin",
    answer: z.object({ balanced: z.boolean(), problems: z.array(z.string()) }),
    handle: ({ shop, user }) => checkBooks(shop, user),
  }),
];
