import { z } from "@hono/zod-openapi";
import {
  type Earnings,
  type EarningsLine,
  getEarnings,
  listEarnings,
  moveToWallet,
  saleStatuses,
} from "#domain/money/earnings";
import { toCedis } from "#values/money";
import { mapOk, ok } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis } from "../input";
import { listAnswer, listQuery, pageRequest } from "../lists";

const earningsJson = z
  .object({
    pending: cedis.describe("Commissions that await delivery or are in their hold."),
    available: cedis.describe("What can be moved to the wallet or paid out."),
    debt: cedis.describe("Taken back after it was withdrawn. Later earnings repay it first."),
  })
  .openapi("Earnings");

const earningsLineJson = z
  .object({
    _id: z.string(),
    kind: z
      .string()
      .describe("`commission`, `commission_reversal`, `earnings_move`, `payout_request` or `payout_return`."),
    title: z.string(),
    detail: z.string().describe("What was sold, or where a payout went."),
    reference: z.string().describe("Of the order, move or payout."),
    amount: cedis.describe("Negative when it left the earnings."),
    status: z
      .enum(saleStatuses)
      .nullable()
      .describe(
        "Of a sale's commission, and null on other lines. One that is `cancelled` counts for nothing.",
      ),
    availableAt: z.iso.datetime().nullable().describe("The end of the hold, while it is `on_hold`."),
    createdAt: z.iso.datetime(),
  })
  .openapi("EarningsLine");

export const earningsEndpoints: Endpoint[] = [
  endpoint("get", "/earnings", {
    summary: "What the caller has earned from their store",
    access: "user",
    answer: earningsJson,
    handle: async ({ shop, user }) => ok(toEarningsJson(await getEarnings(shop, user))),
  }),
  endpoint("get", "/earnings/history", {
    summary: "The caller's commissions, take-backs, moves and payouts, newest first",
    access: "user",
    query: listQuery.omit({ search: true }).extend({
      userId: z.string().optional().describe("For an Admin: whose history to give."),
    }),
    answer: z.array(earningsLineJson),
    handle: async ({ c, shop, user, query }) =>
      listAnswer(c, await listEarnings(shop, user, pageRequest(query)), toEarningsLineJson),
  }),
  endpoint("post", "/earnings/to-wallet", {
    summary: "Move available earnings into the wallet, for good",
    access: "user",
    refusesKeys: true,
    idempotent: true,
    body: z.object({ amount: cedis }),
    answer: earningsJson,
    async handle({ shop, user, body: { amount }, idempotencyKey }) {
      const moved = await moveToWallet(shop, user, { amount, idempotencyKey });
      return mapOk(moved, ({ earnings }) => toEarningsJson(earnings));
    },
  }),
];

function toEarningsJson(earnings: Earnings): z.input<typeof earningsJson> {
  return {
    pending: toCedis(earnings.pendingPesewas),
    available: toCedis(earnings.availablePesewas),
    debt: toCedis(earnings.debtPesewas),
  };
}

function toEarningsLineJson(line: EarningsLine): z.input<typeof earningsLineJson> {
  const { kind, title, detail, reference, status, availableAt } = line;
  return {
    _id: String(line.id),
    kind,
    title,
    detail,
    reference,
    amount: toCedis(line.changePesewas),
    status,
    availableAt: availableAt === null ? null : new Date(availableAt).toISOString(),
    createdAt: new Date(line.createdAt).toISOString(),
  };
}
