import { z } from "@hono/zod-openapi";
import { listStatement } from "#domain/money/wallet";
import { getSummary } from "#domain/office/reports";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { statementLineJson, toStatementLineJson } from "../json/statement-line";
import { summaryJson, toSummaryJson } from "../json/summary";
import { datedListQuery, listAnswer, pageRequest } from "../lists";

export const reportEndpoints: Endpoint[] = [
  endpoint({
    method: "get",
    path: "/user/statement",
    summary: "Every change of the caller's balance, newest first",
    access: "user",
    query: datedListQuery.extend({
      userId: z.string().optional().describe("For an Admin: whose statement to give."),
    }),
    answer: z.array(statementLineJson),
    handle: async ({ c, shop, user, query }) =>
      listAnswer(c, await listStatement(shop, user, pageRequest(query)), toStatementLineJson),
  }),
  endpoint({
    method: "get",
    path: "/admin/summary",
    summary: "Money received, wallet funds, and orders and sales by period",
    access: "admin",
    answer: summaryJson,
    handle: async ({ shop, user }) => mapOk(await getSummary(shop, user), toSummaryJson),
  }),
];
