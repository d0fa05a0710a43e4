import { z } from "@hono/zod-openapi";
import {
  claimTopUp,
  type Decided,
  decideTopUp,
  declineTopUps,
  listAllTopUps,
  listOwnTopUps,
  maxDeclinedAtOnce,
  reserveUnpaidCode,
} from "#domain/money/top-ups";
import { approveTopUp, getTopUpEvidence } from "#domain/office/top-up-approval";
import { isAdmin, type User, viewsPayments } from "#domain/people/accounts";
import { toCedis } from "#values/money";
import { dataNetworks } from "#values/networks";
import { mapOk, ok } from "#values/result";
import { topUpStatuses } from "#values/statuses";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis, optional } from "../input";
import { topUpJson, toTopUpJson } from "../json/top-up";
import { toUserJson, userJson } from "../json/user";
import { datedListQuery, listAnswer, pageRequest } from "../lists";

const decidedJson = topUpJson.extend({ balance: cedis, user: userJson });
const decisionJson = z.union([
  decidedJson,
  z
    .object(topUpJson.shape)
    .openapi({ description: "Staff are not shown the wallet.", "x-needs-grant": true }),
]);

export const topUpEndpoints: Endpoint[] = [
  endpoint("get", "/recharge/next-recharge-id", {
    summary: "The caller's code for their next top-up, the same until it is submitted or paid",
    access: "user",
    answer: z.object({ nextRechargeId: z.string() }),
    handle: async ({ shop, user }) => ok({ nextRechargeId: await reserveUnpaidCode(shop, user) }),
  }),
  endpoint("post", "/recharge", {
    summary: "Say that a mobile-money payment was made, and ask for its credit",
    access: "user",
    idempotent: true,
    body: z.object({
      amount: cedis,
      rechargeId: optional(z.string()),
      transactionId: optional(z.string()),
      paidTo: optional(z.enum(dataNetworks)).describe("The network of the shop's account that was paid."),
    }),
    answer: topUpJson,
    handle: async ({ shop, user, body: { rechargeId, ...request }, idempotencyKey }) =>
      mapOk(await claimTopUp(shop, user, { ...request, code: rechargeId, idempotencyKey }), toTopUpJson),
  }),
  endpoint("get", "/recharge", {
    summary:
      "The caller's top-ups, newest first; everyone's for an Admin, and for staff who may look them up",
    access: "user",
    query: datedListQuery.extend({ status: z.enum(topUpStatuses).optional() }),
    answer: z.array(topUpJson),
    async handle({ c, shop, user, query }) {
      const list = viewsPayments(user) ? listAllTopUps : listOwnTopUps;
      return listAnswer(c, await list(shop, user, pageRequest(query)), toTopUpJson);
    },
  }),
  endpoint("get", "/recharge/{id}/evidence", {
    summary: "What the shop has stored for and against approving a top-up",
    access: "approver",
    answer: z.object({
      obstacle: z.string().nullable().describe("Why it cannot be approved."),
      warnings: z.array(z.string()),
      texts: z.array(
        z.object({ text: z.string(), amount: cedis, note: z.string(), createdAt: z.iso.datetime() }),
      ),
      suggestedAmount: cedis.describe("What arrived, as far as the shop can tell."),
    }),
    async handle({ shop, user, param }) {
      const evidence = await getTopUpEvidence(shop, user, param("id"));
      return mapOk(evidence, ({ obstacle, warnings, texts, suggestedPesewas }) => ({
        obstacle,
        warnings,
        texts: texts.map(({ text, amountPesewas, note, createdAt }) => ({
          text,
          amount: toCedis(amountPesewas),
          note,
          createdAt: new Date(createdAt).toISOString(),
        })),
        suggestedAmount: toCedis(suggestedPesewas),
      }));
    },
  }),
  endpoint("put", "/recharge/{id}/approve", {
    summary: "Approve a top-up, which credits its wallet",
    access: "approver",
    idempotent: true,
    body: z.object({
      reason: optional(z.string()),
      amount: optional(cedis).describe("What arrived, in cedis, if that is not what was asked."),
      force: optional(z.boolean()).describe(
        "Credit the amount although the stored text says another. Staff cannot.",
      ),
    }),
    answer: decisionJson,
    handle: async ({ shop, user, param, body, idempotencyKey }) =>
      mapOk(await approveTopUp(shop, user, param("id"), { ...body, idempotencyKey }), (decided) =>
        toDecidedJson(user, decided),
      ),
  }),
  endpoint("put", "/recharge/{id}/decline", {
    summary: "Decline a top-up",
    access: "approver",
    idempotent: true,
    body: z.object({ reason: optional(z.string()) }),
    answer: decisionJson,
    async handle({ shop, user, param, body: { reason }, idempotencyKey }) {
      const decision = { status: "declined", reason, idempotencyKey } as const;
      return mapOk(await decideTopUp(shop, user, param("id"), decision), (decided) =>
        toDecidedJson(user, decided),
      );
    },
  }),
  endpoint("post", "/recharge/decline", {
    summary: `Decline up to ${maxDeclinedAtOnce} top-ups, skipping any that is decided or has a payment text`,
    access: "approver",
    idempotent: true,
    body: z.object({ ids: z.array(z.string()), reason: optional(z.string()) }),
    answer: z.object({
      declined: z.array(topUpJson),
      skipped: z.array(z.object({ _id: z.string(), code: z.string(), message: z.string() })),
    }),
    async handle({ shop, user, body: { ids, reason }, idempotencyKey }) {
      const result = await declineTopUps(shop, user, { references: ids, reason, idempotencyKey });
      return mapOk(result, ({ declined, skipped }) => ({
        declined: declined.map(toTopUpJson),
        skipped: skipped.map(({ reference: _id, refusal: { code, message } }) => ({ _id, code, message })),
      }));
    },
  }),
];

function toDecidedJson(viewer: User, { topUp, user }: Decided): z.input<typeof decisionJson> {
  if (!isAdmin(viewer)) return toTopUpJson(topUp);
  return { ...toTopUpJson(topUp), balance: toCedis(user.balancePesewas), user: toUserJson(user) };
}
