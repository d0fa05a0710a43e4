import { z } from "@hono/zod-openapi";
import {
  approvePayout,
  cancelPayout,
  checkPayout,
  declinePayout,
  listAllPayouts,
  listOwnPayouts,
  requestPayout,
  resendPayoutCode,
  settlePayout,
  submitPayoutCode,
} from "#domain/money/payouts";
import { reviewPayout } from "#domain/office/payout-review";
import { payoutStatuses, transferOutcomes } from "#values/payouts";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { cedis, optional } from "../input";
import { ownPayoutJson, payoutJson, toOwnPayoutJson, toPayoutJson } from "../json/payout";
import { datedListQuery, listAnswer, pageRequest } from "../lists";

export const payoutEndpoints: Endpoint[] = [
  endpoint("post", "/earnings/payouts", {
    summary: "Ask for earnings to be paid to mobile money, which takes them at once; not with an API key",
    refusesKeys: true,
    access: "user",
    idempotent: true,
    body: z.object({
      amount: cedis,
      phone: z.string(),
      network: optional(z.string()).describe("For a ported number. Otherwise its prefix decides."),
      password: z.string().describe("The caller's own."),
    }),
    answer: ownPayoutJson,
    handle: async ({ shop, user, body, idempotencyKey }) =>
      mapOk(await requestPayout(shop, user, { ...body, idempotencyKey }), toOwnPayoutJson),
  }),
  endpoint("get", "/earnings/payouts", {
    summary: "The caller's payouts, newest first",
    access: "user",
    query: datedListQuery.omit({ search: true }),
    answer: z.array(ownPayoutJson),
    handle: async ({ c, shop, user, query }) =>
      listAnswer(c, await listOwnPayouts(shop, user, pageRequest(query)), toOwnPayoutJson),
  }),
  endpoint("post", "/earnings/payouts/{id}/cancel", {
    summary: "Take back a payout that is still pending; not with an API key",
    refusesKeys: true,
    access: "user",
    idempotent: true,
    answer: ownPayoutJson,
    handle: async ({ shop, user, param, idempotencyKey }) =>
      mapOk(await cancelPayout(shop, user, param("id"), { idempotencyKey }), toOwnPayoutJson),
  }),
  endpoint("get", "/admin/payouts", {
    summary: "Everyone's payouts, newest first",
    access: "admin",
    query: datedListQuery.extend({ status: z.enum(payoutStatuses).optional() }),
    answer: z.array(payoutJson),
    handle: async ({ c, shop, user, query }) =>
      listAnswer(c, await listAllPayouts(shop, user, pageRequest(query)), toPayoutJson),
  }),
  endpoint("get", "/admin/payouts/{id}", {
    summary: "One payout, with what argues against paying it",
    access: "admin",
    answer: payoutJson.extend({
      obstacle: z.string().nullable().describe("Why the caller cannot approve it now."),
      warnings: z.array(z.string()),
    }),
    handle: async ({ shop, user, param }) =>
      mapOk(await reviewPayout(shop, user, param("id")), ({ payout, obstacle, warnings }) => ({
        ...toPayoutJson(payout),
        obstacle,
        warnings,
      })),
  }),
  endpoint("put", "/admin/payouts/{id}/approve", {
    summary: "Approve a payout; Paystack then sends it, and it is pending again if Paystack refuses",
    access: "admin",
    idempotent: true,
    body: z.object({
      byHand: optional(z.boolean()).describe(
        "The admin sends the money, and the shop only records it as paid.",
      ),
      reason: optional(z.string()).describe("A note for the payout's history. The agent does not see it."),
    }),
    answer: payoutJson,
    handle: async ({ shop, user, param, body, idempotencyKey }) =>
      mapOk(await approvePayout(shop, user, param("id"), { ...body, idempotencyKey }), toPayoutJson),
  }),
  endpoint("put", "/admin/payouts/{id}/decline", {
    summary: "Decline a pending payout, which returns it to the agent's earnings",
    access: "admin",
    idempotent: true,
    body: z.object({ reason: optional(z.string()).describe("The agent sees it.") }),
    answer: payoutJson,
    handle: async ({ shop, user, param, body, idempotencyKey }) =>
      mapOk(await declinePayout(shop, user, param("id"), { ...body, idempotencyKey }), toPayoutJson),
  }),
  endpoint("post", "/admin/payouts/{id}/code", {
    summary: "Enter the one-time code that Paystack sent to the business for this transfer",
    access: "admin",
    body: z.object({ code: z.string() }),
    answer: payoutJson,
    handle: async ({ shop, user, param, body }) =>
      mapOk(await submitPayoutCode(shop, user, param("id"), body.code), toPayoutJson),
  }),
  endpoint("post", "/admin/payouts/{id}/resend-code", {
    summary: "Have Paystack send the one-time code again",
    access: "admin",
    answer: payoutJson,
    handle: async ({ shop, user, param }) =>
      mapOk(await resendPayoutCode(shop, user, param("id")), toPayoutJson),
  }),
  endpoint("post", "/admin/payouts/{id}/check", {
    summary: "Ask Paystack about a payout's transfer now; this sends nothing",
    access: "admin",
    answer: payoutJson,
    handle: async ({ shop, user, param }) => mapOk(await checkPayout(shop, user, param("id")), toPayoutJson),
  }),
  endpoint("put", "/admin/payouts/{id}/settle", {
    summary: "Record how a transfer ended, when a day has passed and the shop cannot learn it from Paystack",
    access: "admin",
    body: z.object({
      outcome: z
        .enum(transferOutcomes)
        .describe("`failed` is refused while Paystack shows the transfer as live."),
      evidence: z.string().describe("What Paystack's dashboard or support said."),
    }),
    answer: payoutJson,
    handle: async ({ shop, user, param, body }) =>
      mapOk(await settlePayout(shop, user, param("id"), body), toPayoutJson),
  }),
];
