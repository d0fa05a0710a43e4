import { z } from "@hono/zod-openapi";
import { type StatementLine, transferKinds } from "#domain/money/wallet";
import { toCedis } from "#values/money";
import { cedis } from "../input";

export const statementLineJson = z
  .object({
    _id: z.string(),
    kind: z.enum(Object.keys(transferKinds)),
    title: z.string(),
    detail: z.string().describe("What was bought, or the admin's reason."),
    reference: z.string().describe("Of the order, top-up or adjustment."),
    amount: cedis.describe("Negative when money left the wallet."),
    balanceAfter: cedis,
    createdAt: z.iso.datetime(),
  })
  .openapi("StatementLine");

export function toStatementLineJson(line: StatementLine): z.input<typeof statementLineJson> {
  return {
    _id: String(line.id),
    kind: line.kind,
    title: line.title,
    detail: line.detail,
    reference: line.reference,
    amount: toCedis(line.changePesewas),
    balanceAfter: toCedis(line.balanceAfterPesewas),
    createdAt: new Date(line.createdAt).toISOString(),
  };
}
