import { z } from "@hono/zod-openapi";
import { isAdmin } from "#domain/accounts/permissions";
import { claimTopUp } from "#domain/momo/claim";
import { reserveTopUpCode } from "#domain/top-ups/codes";
import { type Decision, decideTopUp } from "#domain/top-ups/decide-top-up";
import { listAllTopUps, listOwnTopUps } from "#domain/top-ups/list-top-ups";
import { toCedis } from "#values/money";
import { mapOk, ok } from "#values/result";
import { topUpStatuses } from "#values/statuses";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis, optional } from "../input";
import { topUpJson, toTopUpJson } from "../json/top-up";
import { toUserJson, userJson } from "../json/user";
import { datedListQuery, listAnswer, pageRequest } from "../lists";

export const topUpEndpoints: Endpoint[] = [
  endpoint({
    method: "get",
    path: "/recharge/next-recharge-id",
    summary: "The caller's code for their next top-up, the same until it is used",
    access: "user",
    answer: z.object({ nextRechargeId: z.string() }),
    handle: async ({ shop, user }) => ok({ nextRechargeId: await reserveTopUpCode(shop, user) }),
  }),
  endpoint({
    method: "post",
    path: "/recharge",
    summary: "Say that a mobile-money payment was made, and ask for its credit",
    access: "user",
    idempotent: true,
    body: z.object({ amount: cedis, rechargeId: optional(z.string()), transactionId: optional(z.string()) }),
    answer: topUpJson,
    handle: async ({ shop, user, body: { rechargeId, ...request }, idempotencyKey }) =>
      mapOk(await claimTopUp(shop, user, { ...request, code: rechargeId, idempotencyKey }), toTopUpJson),
  }),
  endpoint({
    method: "get",
    path: "/recharge",
    summary: "The caller's top-ups, newest first; everyone's for an Admin",
    access: "user",
    query: datedListQuery.extend({ status: z.enum(topUpStatuses).optional() }),
    answer: z.array(topUpJson),
    async handle({ c, shop, user, query }) {
      const list = isAdmin(user) ? listAllTopUps : listOwnTopUps;
      return listAnswer(c, await list(shop, user, pageRequest(query)), toTopUpJson);
    },
  }),
  decision("approve", "approved", "Approve a top-up, which credits its wallet"),
  decision("decline", "declined", "Decline a top-up"),
];

function decision(verb: string, status: Decision["status"], summary: string): Endpoint {
  return endpoint({
    method: "put",
    path: `/recharge/{id}/${verb}`,
    summary,
    access: "admin",
    idempotent: true,
    body: z.object({ reason: optional(z.string()) }),
    answer: topUpJson.extend({ balance: cedis, user: userJson }),
    async handle({ shop, user: admin, param, body, idempotencyKey }) {
      const decided = await decideTopUp(shop, admin, param("id"), {
        status,
        reason: body.reason,
        idempotencyKey,
      });
      return mapOk(decided, ({ topUp, user }) => ({
        ...toTopUpJson(topUp),
        balance: toCedis(user.balancePesewas),
        user: toUserJson(user),
      }));
    },
  });
}
