import { z } from "@hono/zod-openapi";
import { type Allowance, getAllowance, getStaffApprovals, maxApprovalsListed } from "#domain/money/top-ups";
import { noSuchUser, setGrants } from "#domain/people/accounts";
import { toCedis } from "#values/money";
import { mapOk, ok } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis } from "../input";
import { toUserJson, userJson } from "../json/user";

const allowanceJson = z.object({ dailyApprovalLimit: cedis, approvedToday: cedis, leftToday: cedis });

export const staffEndpoints: Endpoint[] = [
  endpoint("put", "/user/{id}/grants", {
    summary: "Set what one of the staff may do beyond handling orders",
    access: "admin",
    body: z.object({
      mayViewPayments: z.boolean(),
      dailyApprovalLimit: cedis.describe("0 for none. More than that also lets them look payments up."),
    }),
    answer: userJson,
    handle: async ({ shop, user, param, body }) =>
      mapOk(await setGrants(shop, user, param("id"), body), toUserJson),
  }),
  endpoint("get", "/user/{id}/approvals", {
    summary: `What one of the staff has approved today, with the latest ${maxApprovalsListed} top-ups`,
    access: "admin",
    answer: allowanceJson.extend({
      approvals: z.array(z.object({ rechargeId: z.string(), username: z.string(), amount: cedis })),
    }),
    async handle({ shop, user, param }) {
      const today = await getStaffApprovals(shop, user, param("id"));
      if (!today.ok) return today;
      if (!today.value) return noSuchUser;
      const approvals = today.value.approvals.map(({ reference, username, amountPesewas }) => ({
        rechargeId: reference,
        username,
        amount: toCedis(amountPesewas),
      }));
      return ok({ ...toAllowanceJson(today.value), approvals });
    },
  }),
  endpoint("get", "/recharge/allowance", {
    summary: "What the caller may still approve today",
    access: "approver",
    answer: z.object({
      allowance: allowanceJson.nullable().describe("Null for a full Admin, who has no limit."),
    }),
    async handle({ shop, user }) {
      const allowance = await getAllowance(shop, user);
      return ok({ allowance: allowance && toAllowanceJson(allowance) });
    },
  }),
];

function toAllowanceJson(allowance: Allowance): z.input<typeof allowanceJson> {
  return {
    dailyApprovalLimit: toCedis(allowance.limitPesewas),
    approvedToday: toCedis(allowance.approvedPesewas),
    leftToday: toCedis(allowance.leftPesewas),
  };
}
