import { z } from "@hono/zod-openapi";
import { listStatement, type StatementLine, transferKinds } from "#domain/money/wallet";
import {
  getPeriodBooks,
  getSummary,
  type Owed,
  type PeriodBooks,
  type Summary,
  type Tally,
} from "#domain/office/reports";
import { toCedis } from "#values/money";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis } from "../input";
import { datedListQuery, listAnswer, pageRequest } from "../lists";

const statementLineJson = z
  .object({
    _id: z.string(),
    kind: z.enum(Object.keys(transferKinds)),
    title: z.string(),
    detail: z.string().describe("What was bought, or the admin's reason."),
    reference: z.string().describe("Of the order, top-up or adjustment."),
    amount: cedis.describe("Negative when money left the wallet."),
    balanceAfter: cedis,
    debtChange: cedis.describe("What it added to the debt, or took from it when negative."),
    createdAt: z.iso.datetime(),
  })
  .openapi("StatementLine");

const tallyJson = z.object({ count: z.number().int(), value: z.number().describe("In cedis.") });
type TallyJson = z.input<typeof tallyJson>;

const spans = "`total`, `today`, `thisWeek` (from Sunday), `thisMonth` and `lastMonth`";

const summaryJson = z
  .object({
    paymentsReceived: z.number().describe("By mobile money and card, less what was sent back."),
    adjustments: z.number().describe("Admins' credits less their debits."),
    cardFees: z.number().describe("Charged to payers, before Paystack takes its own."),
    losses: z.number().describe("Reversed payments that wallets could not cover, and debts written off."),
    walletFunds: z.number().describe("Users' balances, without what is owed to guests."),
    orders: z
      .record(z.string(), tallyJson)
      .describe(`Orders placed: ${spans}. Also one for each status, and \`refunded\` after completion.`),
    sales: z.record(z.string(), tallyJson).describe(`Orders neither rejected nor refunded: ${spans}.`),
    dailySales: z.array(tallyJson.extend({ day: z.iso.date() })).describe("Oldest first, up to today."),
  })
  .openapi("Summary");

const owedJson = z
  .object({
    opening: cedis,
    movements: z
      .array(z.object({ kind: z.string(), amount: cedis }))
      .describe("They lead from opening to closing."),
    closing: cedis,
  })
  .openapi("Owed");

const periodBooksJson = z
  .object({
    from: z.iso.date(),
    to: z.iso.date(),
    users: owedJson,
    guests: owedJson,
    agentsAvailable: owedJson,
    agentsPending: owedJson,
    payoutsWaiting: owedJson,
    usersDebt: owedJson.describe("What users' wallets owe to the shop."),
    agentsDebt: owedJson.describe("What agents owe to the shop."),
  })
  .openapi("PeriodBooks");

export const reportEndpoints: Endpoint[] = [
  endpoint("get", "/user/statement", {
    summary: "Every change of the caller's balance or debt, newest first",
    access: "user",
    query: datedListQuery.extend({
      userId: z.string().optional().describe("For an Admin: whose statement to give."),
    }),
    answer: z.array(statementLineJson),
    handle: async ({ c, shop, user, query }) =>
      listAnswer(c, await listStatement(shop, user, pageRequest(query)), toStatementLineJson),
  }),
  endpoint("get", "/admin/summary", {
    summary: "Money received, wallet funds, and orders and sales by period",
    access: "admin",
    answer: summaryJson,
    handle: async ({ shop, user }) => mapOk(await getSummary(shop, user), toSummaryJson),
  }),
  endpoint("get", "/admin/books/owed", {
    summary: "What is owed to users, guests and agents over a period, by default this month",
    access: "admin",
    query: datedListQuery.pick({ from: true, to: true }),
    answer: periodBooksJson,
    handle: async ({ shop, user, query }) =>
      mapOk(await getPeriodBooks(shop, user, query), toPeriodBooksJson),
  }),
];

function toStatementLineJson(line: StatementLine): z.input<typeof statementLineJson> {
  return {
    _id: String(line.id),
    kind: line.kind,
    title: line.title,
    detail: line.detail,
    reference: line.reference,
    amount: toCedis(line.changePesewas),
    balanceAfter: toCedis(line.balanceAfterPesewas),
    debtChange: toCedis(line.debtChangePesewas),
    createdAt: new Date(line.createdAt).toISOString(),
  };
}

function toSummaryJson(summary: Summary): z.input<typeof summaryJson> {
  return {
    paymentsReceived: toCedis(summary.paymentsReceivedPesewas),
    adjustments: toCedis(summary.adjustmentsPesewas),
    cardFees: toCedis(summary.cardFeesPesewas),
    losses: toCedis(summary.lossesPesewas),
    walletFunds: toCedis(summary.walletFundsPesewas),
    orders: toTalliesJson({ ...summary.placed, ...summary.byBucket }),
    sales: toTalliesJson(summary.sales),
    dailySales: summary.dailySales.map((sales) => ({ day: sales.day, ...toTallyJson(sales) })),
  };
}

function toTalliesJson(tallies: Record<string, Tally>): Record<string, TallyJson> {
  return Object.fromEntries(Object.entries(tallies).map(([name, tally]) => [name, toTallyJson(tally)]));
}

function toTallyJson({ count, valuePesewas }: Tally): TallyJson {
  return { count, value: toCedis(valuePesewas) };
}

function toPeriodBooksJson(books: PeriodBooks): z.input<typeof periodBooksJson> {
  const { period, guests, agents } = books;
  return {
    from: period.from,
    to: period.to,
    users: toOwedJson(books),
    usersDebt: toOwedJson(books.debts),
    guests: toOwedJson(guests),
    agentsAvailable: toOwedJson(agents.available),
    agentsPending: toOwedJson(agents.pending),
    payoutsWaiting: toOwedJson(agents.payouts),
    agentsDebt: toOwedJson(agents.debt),
  };
}

function toOwedJson({ openingPesewas, lines, closingPesewas }: Owed): z.input<typeof owedJson> {
  const movements = lines.flatMap(({ kind, changePesewas }) =>
    changePesewas === 0 ? [] : { kind, amount: toCedis(changePesewas) },
  );
  return { opening: toCedis(openingPesewas), movements, closing: toCedis(closingPesewas) };
}
