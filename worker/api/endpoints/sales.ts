import { z } from "@hono/zod-openapi";
import {
  type ByChannel,
  type Figures,
  getOwnSales,
  listStoreSales,
  type StoreSale,
} from "#domain/selling/sales";
import { toCedis } from "#values/money";
import { networks } from "#values/networks";
import { mapOk } from "#values/result";
import { orderStatuses } from "#values/statuses";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis } from "../input";
import { datedListQuery, listAnswer, listQuery, pageRequest } from "../lists";

const figuresJson = z
  .object({
    count: z.number().int(),
    takings: cedis.describe(
      "What her customers paid. From the wallet, that is taken to be her selling price.",
    ),
    profit: cedis.describe(
      "Her commission in the store. From the wallet, her selling price less her own price.",
    ),
  })
  .openapi("SalesFigures");
const byChannelJson = z.object({ store: figuresJson, wallet: figuresJson, total: figuresJson });

const storeSaleJson = z
  .object({
    reference: z.string(),
    network: z.enum(networks),
    offer: z.string(),
    receiver: z.string(),
    price: cedis,
    commission: cedis.describe("Zero once the order is rejected, refunded or reversed."),
    status: z.enum(orderStatuses),
    refunded: z.boolean(),
    reversed: z.boolean().describe("Paystack sent its payment back."),
    createdAt: z.iso.datetime(),
  })
  .openapi("StoreSale");

/** They are not under `/store`, where the next part of a path is a store's link. */
export const salesEndpoints: Endpoint[] = [
  endpoint("get", "/sales", {
    summary: "An agent's own sales, profit and best customers; by default this month's",
    access: "user",
    query: datedListQuery.pick({ from: true, to: true }),
    answer: z.object({
      countedFrom: z.string().nullable().describe("The day of her first sale that was counted."),
      today: byChannelJson,
      period: byChannelJson.extend({ from: z.string(), to: z.string() }),
      unit: z.enum(["day", "month"]).describe("Of `byTime`. A long period is given by month."),
      byTime: z.array(byChannelJson.extend({ time: z.string().describe("`2026-03-05`, or `2026-03`.") })),
      bestCustomers: z
        .array(z.object({ receiver: z.string(), name: z.string().nullable(), ...figuresJson.shape }))
        .describe("The ten who have spent the most, at any time."),
    }),
    async handle({ shop, user, query }) {
      return mapOk(await getOwnSales(shop, user, { ...query, size: 1 }), (sales) => ({
        countedFrom: sales.countedFrom,
        today: toByChannelJson(sales.today),
        period: { ...sales.period, ...toByChannelJson(sales.inPeriod) },
        unit: sales.byTime.unit,
        byTime: sales.byTime.rows.map((row) => ({ time: row.time, ...toByChannelJson(row) })),
        bestCustomers: sales.bestCustomers.map(({ receiver, name, ...figures }) => ({
          receiver,
          name,
          ...toFiguresJson(figures),
        })),
      }));
    },
  }),
  endpoint("get", "/sales/store-orders", {
    summary: "What guests have bought in the caller's own store, newest first",
    access: "user",
    query: listQuery.pick({ limit: true, cursor: true }),
    answer: z.array(storeSaleJson),
    async handle({ c, shop, user, query }) {
      return listAnswer(c, await listStoreSales(shop, user, pageRequest(query)), toStoreSaleJson);
    },
  }),
];

function toByChannelJson({ store, wallet, total }: ByChannel): z.input<typeof byChannelJson> {
  return { store: toFiguresJson(store), wallet: toFiguresJson(wallet), total: toFiguresJson(total) };
}

function toFiguresJson({ count, takingsPesewas, profitPesewas }: Figures): z.input<typeof figuresJson> {
  return { count, takings: toCedis(takingsPesewas), profit: toCedis(profitPesewas) };
}

function toStoreSaleJson(sale: StoreSale): z.input<typeof storeSaleJson> {
  const { reference, network, offer, receiver, status } = sale;
  return {
    reference,
    network,
    offer,
    receiver,
    price: toCedis(sale.pricePesewas),
    commission: toCedis(sale.commissionPesewas),
    status,
    refunded: sale.isRefunded,
    reversed: sale.isReversed,
    createdAt: new Date(sale.createdAt).toISOString(),
  };
}
