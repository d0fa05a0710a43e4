import { z } from "@hono/zod-openapi";
import { type ListedGuestRefund, listGuestRefunds, settleGuestRefund } from "#domain/selling/checkout";
import {
  correctGuestOrder,
  type GuestOrder,
  getGuestOrder,
  reportGuestProblem,
  takeGuestRefund,
} from "#domain/selling/guests";
import {
  type GuestRefundAction,
  guestRefundActions,
  guestRefundOutcomes,
  openGuestRefundStates,
} from "#values/guest-refunds";
import { toCedis } from "#values/money";
import { mapOk, ok, type Result, refuse } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis, optional } from "../input";
import { guestOrderJson, toGuestOrderJson } from "../json/guest-order";
import { problemJson, reportBody, toProblemJson } from "../json/problem";
import { listAnswer, listQuery, pageRequest } from "../lists";

const refundJson = z
  .object({
    reference: z.string().describe("The payment's, by which the refund is settled."),
    orderReference: z.string().nullable().describe("Null for a payment that bought nothing."),
    payerPhone: z.string().nullable(),
    amount: z.number(),
    state: z.enum([...openGuestRefundStates, ...guestRefundOutcomes]),
    problem: z.string().nullable().describe("Why it waits for an admin."),
    note: z.string().nullable(),
    actions: z
      .array(z.enum(guestRefundActions))
      .describe("The calls that its state allows, with `-` for `_`."),
    createdAt: z.string(),
  })
  .openapi("GuestRefund");

const summaries: Record<GuestRefundAction, string> = {
  send: "Send a guest's refund through Paystack now, or again after a failure, or send back a payment of the wrong amount",
  by_hand: "Record a guest's refund as paid by hand; this sends no money, and needs a note",
  found_paid: "Record that Paystack's dashboard shows a refund that the shop cannot find as paid",
  found_none: "Record that Paystack's dashboard does not have a refund whose reply was lost",
  offer: "Offer a refund that is held, since its bundle will not arrive",
  keep: "Cancel a refund that is held, since its bundle arrived",
};

export const guestRefundEndpoints: Endpoint[] = [
  endpoint("post", "/guest/order/{token}/refund", {
    summary: "Take the refund that is on offer for a rejected order",
    access: "anyone",
    answer: guestOrderJson,
    handle: async ({ shop, param }) => mapOk(await takeGuestRefund(shop, param("token")), toGuestOrderJson),
  }),
  endpoint("post", "/guest/order/{token}/correct", {
    summary: "Send a rejected order's bundle to a corrected number, in place of its refund",
    access: "anyone",
    body: z.object({
      receiver: z.string(),
      orderReference: optional(z.string()).describe(
        "The rejected order's. With it, a late repeat cannot correct the order that replaced it.",
      ),
    }),
    answer: guestOrderJson,
    async handle({ shop, param, body: { receiver, orderReference } }) {
      return mapOk(
        await correctGuestOrder(shop, param("token"), { receiver, refund: orderReference }),
        toGuestOrderJson,
      );
    },
  }),
  endpoint("post", "/guest/order/{token}/problem", {
    summary: "Report a problem with a guest's order, or add to the one that is open",
    access: "anyone",
    body: reportBody,
    answer: problemJson,
    handle: async ({ shop, param, body }) =>
      problemOf(await reportGuestProblem(shop, param("token"), body.message ?? "", body.cause)),
  }),
  endpoint("get", "/guest/order/{token}/problem", {
    summary: "A guest's problem, with the shop's answers",
    access: "anyone",
    answer: problemJson,
    handle: async ({ shop, param }) => problemOf(await getGuestOrder(shop, param("token"))),
  }),
  endpoint("get", "/admin/guest-refunds", {
    summary: "What is owed to guests, or with `status=settled` what was",
    access: "admin",
    query: listQuery.extend({
      search: z
        .string()
        .optional()
        .describe("A whole reference or the payer's number. It finds settled ones too."),
      status: z.enum(["owed", "settled"]).optional(),
    }),
    answer: z.array(refundJson),
    async handle({ c, shop, user, query }) {
      const page = await listGuestRefunds(shop, user, {
        ...pageRequest(query),
        isSettled: query.status === "settled",
      });
      return listAnswer(c, page, toRefundJson);
    },
  }),
  ...guestRefundActions.map((action) =>
    endpoint("put", `/admin/guest-refunds/{reference}/${action.replace("_", "-")}`, {
      summary: summaries[action],
      access: "admin",
      idempotent: true,
      body: z.object({
        note: optional(z.string()).describe("Only admins see it."),
        amount: optional(cedis).describe("What you take to be owed. If it is not, nothing is done."),
      }),
      answer: refundJson,
      handle: async ({ shop, user, param, body, idempotencyKey }) =>
        mapOk(
          await settleGuestRefund(shop, user, param("reference"), { ...body, action, idempotencyKey }),
          toRefundJson,
        ),
    }),
  ),
];

function problemOf(tracked: Result<GuestOrder>): Result<z.input<typeof problemJson>> {
  if (!tracked.ok) return tracked;
  const { problem } = tracked.value;
  return problem ? ok(toProblemJson(problem)) : refuse("not_found", "No problem was reported on this order.");
}

function toRefundJson(refund: ListedGuestRefund): z.input<typeof refundJson> {
  const { orderReference, payerPhone, state, actions } = refund;
  return {
    reference: refund.paymentReference,
    ...{ orderReference, payerPhone, state, actions },
    amount: toCedis(refund.amountPesewas),
    problem: refund.problem || null,
    note: refund.note || null,
    createdAt: new Date(refund.createdAt).toISOString(),
  };
}
