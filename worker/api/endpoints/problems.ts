import { z } from "@hono/zod-openapi";
import {
  addToProblem,
  closeProblem,
  getProblem,
  listProblems,
  type Problem,
  problemStatuses,
  refundProblem,
  replyToProblem,
  reportProblem,
} from "#domain/selling/problems";
import { mapOk, ok, type Result, refuse } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { optional } from "../input";
import {
  causeJson,
  messageField as message,
  problemHeading,
  problemJson,
  reportBody,
  toProblemJson,
} from "../json/problem";
import { listAnswer, listQuery, pageRequest } from "../lists";

export const problemEndpoints: Endpoint[] = [
  endpoint("post", "/order/{id}/problem", {
    summary: "Report a problem with your order",
    access: "user",
    body: reportBody,
    answer: problemJson,
    handle: ({ shop, user, param, body }) =>
      asJson(reportProblem(shop, user, param("id"), body.message ?? "", body.cause)),
  }),
  endpoint("get", "/order/{id}/problem", {
    summary: "An order's problem, with the shop's answers",
    access: "user",
    answer: problemJson,
    async handle({ shop, user, param }) {
      const found = await getProblem(shop, user, param("id"));
      if (!found.ok) return found;
      return found.value
        ? ok(toProblemJson(found.value))
        : refuse("not_found", "No problem was reported on this order.");
    },
  }),
  endpoint("post", "/order/{id}/problem/add", {
    summary: "Add a message to your open problem",
    access: "user",
    body: z.object({ message }),
    answer: problemJson,
    handle: ({ shop, user, param, body }) => asJson(addToProblem(shop, user, param("id"), body.message)),
  }),
  endpoint("get", "/admin/problems", {
    summary: "Reported problems: the open ones, unless `status` says otherwise",
    access: "staff",
    query: listQuery.omit({ search: true }).extend({ status: z.enum(problemStatuses).optional() }),
    answer: z.array(
      z.object({
        ...problemHeading,
        message,
        cause: causeJson,
        answered: z.boolean(),
        createdAt: z.string(),
      }),
    ),
    handle: async ({ c, shop, user, query }) =>
      listAnswer(c, await listProblems(shop, user, pageRequest(query)), (row) => ({
        reference: row.orderReference,
        status: row.status,
        message: row.complaint,
        cause: row.cause ?? undefined,
        answered: row.isAnswered,
        createdAt: new Date(row.createdAt).toISOString(),
      })),
  }),
  endpoint("post", "/order/{id}/problem/reply", {
    summary: "Reply to a problem, leaving it open",
    access: "staff",
    body: z.object({ message }),
    answer: problemJson,
    handle: ({ shop, user, param, body }) => asJson(replyToProblem(shop, user, param("id"), body.message)),
  }),
  endpoint("post", "/order/{id}/problem/close", {
    summary: "Close a problem without a refund",
    access: "staff",
    body: z.object({ message: optional(message) }),
    answer: problemJson,
    handle: ({ shop, user, param, body }) => asJson(closeProblem(shop, user, param("id"), body.message)),
  }),
  endpoint("post", "/order/{id}/problem/refund", {
    summary: "Return the order's price, once, and close its problem",
    access: "staff",
    body: z.object({
      reason: z.string().describe("The buyer sees it."),
      force: optional(z.boolean()).describe("Needed while a supplier or batch may still deliver."),
    }),
    answer: problemJson,
    handle: ({ shop, user, param, body }) => asJson(refundProblem(shop, user, param("id"), body)),
  }),
];

async function asJson(work: Promise<Result<Problem>>): Promise<Result<z.input<typeof problemJson>>> {
  return mapOk(await work, toProblemJson);
}
