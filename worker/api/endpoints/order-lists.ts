import { z } from "@hono/zod-openapi";
import { addNumberCheck } from "#domain/fulfilment/number-check";
import { previewList } from "#domain/selling/order-lists";
import { placeOrders } from "#domain/selling/orders";
import { refuseLargeForm } from "#values/body-limits";
import { toCedis } from "#values/money";
import { dataNetworks } from "#values/networks";
import { mapOk, ok, type Result } from "#values/result";
import type { ApiContext } from "../context";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis, optional } from "../input";
import { closureJson, toClosureJson } from "../json/closure";
import { orderJson, toOrderJson } from "../json/order";
import { customerField, isCheckingNumbersJson, isNewNumberJson } from "../json/order-line";

const previewJson = z
  .object({
    rows: z.array(
      z.object({
        line: z.number().int(),
        text: z.string().describe("What was written, shortened. From a chat, its sender and words."),
        network: z.string().nullable(),
        offer: z.string().nullable(),
        receiver: z.string().nullable(),
        customer: z.string().nullable().describe("The name that the list gives the receiver."),
        price: cedis.nullable(),
        problem: z.string().nullable().describe("Why this row cannot be bought."),
        isNewNumber: isNewNumberJson,
        warnings: z.array(z.string()),
      }),
    ),
    total: cedis.describe("Of the rows that have no problem."),
    warnings: z.array(z.string()).describe("About the whole list."),
    isCheckingNumbers: isCheckingNumbersJson,
    leftOut: z
      .array(z.string())
      .describe("Sentences on what the list holds and was not read, such as a workbook's hidden rows."),
    closed: closureJson,
  })
  .openapi("ListPreview");

export const orderListEndpoints: Endpoint[] = [
  endpoint("post", "/order/bulk/preview", {
    summary: "Read and price a list of orders, buying nothing",
    access: "user",
    upload: "The list itself: text, CSV, TSV or `.xlsx`, of at most 1 MB and 2,000 orders.",
    query: z.object({
      network: z
        .string()
        .optional()
        .describe(
          `${dataNetworks.join(", ")}: for rows that name none. Without it, each number's prefix decides.`,
        ),
    }),
    answer: previewJson,
    async handle({ c, shop, user, query }) {
      const upload = await uploadOf(c);
      if (!upload.ok) return upload;
      const { list, network } = upload.value;
      const preview = await previewList(shop, user, list, query.network ?? network);
      return mapOk(
        await addNumberCheck(shop, user, preview),
        ({ rows, totalPesewas, warnings, isCheckingNumbers, leftOut, closure }) => ({
          rows: rows.map(({ pricePesewas, ...row }) => ({
            ...row,
            customer: row.customer ?? null,
            price: pricePesewas && toCedis(pricePesewas),
          })),
          total: toCedis(totalPesewas),
          warnings,
          isCheckingNumbers,
          leftOut,
          closed: toClosureJson(closure),
        }),
      );
    },
  }),
  endpoint("post", "/order/bulk", {
    summary: "Buy up to 2,000 bundles from the wallet: all of them or none",
    access: "user",
    idempotent: true,
    body: z.object({
      rows: z.array(
        z.object({ network: z.string(), offer: z.string(), receiver: z.string(), customer: customerField }),
      ),
      totalAmount: optional(cedis).describe("The total expected. If it is not the total, nothing is bought."),
    }),
    answer: z.object({ orders: z.array(orderJson) }),
    async handle({ shop, user, body: { rows, totalAmount }, idempotencyKey }) {
      const placed = await placeOrders(shop, user, {
        lines: rows,
        expectedTotal: totalAmount,
        idempotencyKey,
      });
      return mapOk(placed, ({ orders }) => ({ orders: orders.map((order) => toOrderJson(order)) }));
    },
  }),
];

/**
 * Reads the uploaded list from the raw body. From a multipart form it takes the file, or else the text
 * fields, and also the `network` field.
 */
async function uploadOf({
  req,
}: ApiContext): Promise<Result<{ list: string | Uint8Array; network?: string }>> {
  const bytes = await req.arrayBuffer();
  const type = req.header("Content-Type") ?? "";
  const isForm = type.startsWith("multipart/form-data");
  const tooLarge = isForm && refuseLargeForm(bytes, type);
  if (tooLarge) return tooLarge;
  const form =
    isForm &&
    (await new Response(bytes, { headers: { "Content-Type": type } }).formData().catch(() => undefined));
  if (!form) return ok({ list: new Uint8Array(bytes) });
  const network = String(form.get("network") ?? "");
  form.delete("network");
  const parts = [...form.values()];
  const file = parts.find((part) => typeof part !== "string");
  return ok({ list: file ? new Uint8Array(await file.arrayBuffer()) : parts.join("\n"), network });
}
