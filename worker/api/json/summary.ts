import { z } from "@hono/zod-openapi";
import type { Summary, Tally } from "#domain/office/reports";
import { toCedis } from "#values/money";

const tallyJson = z.object({ count: z.number().int(), value: z.number().describe("In cedis.") });
type TallyJson = z.input<typeof tallyJson>;

const spans = "`total`, `today`, `thisWeek` (from Sunday), `thisMonth` and `lastMonth`";

export const summaryJson = z
  .object({
    paymentsReceived: z.number().describe("By mobile money and card, less what was sent back."),
    adjustments: z.number().describe("Admins' credits less their debits."),
    cardFees: z.number().describe("Charged to payers, before Paystack takes its own."),
    losses: z.number().describe("Reversed payments that wallets could not cover."),
    walletFunds: z.number(),
    orders: z
      .record(z.string(), tallyJson)
      .describe(`Orders placed: ${spans}. Also one for each status, and \`refunded\` after completion.`),
    sales: z.record(z.string(), tallyJson).describe(`Orders neither rejected nor refunded: ${spans}.`),
    dailySales: z.array(tallyJson.extend({ day: z.iso.date() })).describe("Oldest first, up to today."),
  })
  .openapi("Summary");

export function toSummaryJson(summary: Summary): z.input<typeof summaryJson> {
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
