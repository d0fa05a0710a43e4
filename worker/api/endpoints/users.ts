import { z } from "@hono/zod-openapi";
import { listUsers, setBuyingFrozen, setLevel, setStatus } from "#domain/people/accounts";
import { levels, userStatuses, userStatusFilters } from "#values/levels";
import { mapOk } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { optional } from "../input";
import { toUserJson, userJson } from "../json/user";
import { listAnswer, listQuery, pageRequest } from "../lists";

const reason = optional(z.string()).describe("Only admins see it, on the user's page and in the audit log.");

export const userEndpoints: Endpoint[] = [
  userList("/user", "user", "Every user for an Admin, newest first; anyone else gets only themselves"),
  userList("/user/account-balances", "admin", "Every user with their balance, newest first"),
  endpoint("put", "/user/{id}/level", {
    summary: "Change a user's level; the last active Admin cannot be demoted or made staff",
    access: "admin",
    body: z.object({
      userLevel: z.string().describe(`${levels.join(", ")}. \`Super Agent\` is taken too.`),
      ordersOnly: z
        .boolean()
        .optional()
        .describe("Makes an Admin staff, or a full Admin again. Left out, it stays as it is."),
    }),
    answer: userJson,
    handle: async ({ shop, user, param, body }) =>
      mapOk(await setLevel(shop, user, param("id"), body.userLevel, body.ordersOnly), toUserJson),
  }),
  endpoint("put", "/user/{id}/status", {
    summary: "Ban a user or lift the ban; the last active Admin cannot be banned",
    access: "admin",
    body: z.object({ status: z.string().describe(userStatuses.join(", ")), reason }),
    answer: userJson,
    handle: async ({ shop, user, param, body }) =>
      mapOk(await setStatus(shop, user, param("id"), body.status, body.reason), toUserJson),
  }),
  endpoint("put", "/user/{id}/freeze", {
    summary: "Stop a user from buying, or let them buy again; they can still sign in and top up",
    access: "admin",
    body: z.object({ frozen: z.boolean(), reason }),
    answer: userJson,
    handle: async ({ shop, user, param, body }) =>
      mapOk(await setBuyingFrozen(shop, user, param("id"), body.frozen, body.reason), toUserJson),
  }),
];

function userList(path: string, access: "user" | "admin", summary: string): Endpoint {
  return endpoint("get", path, {
    summary,
    access,
    query: listQuery.extend({
      level: z.enum(levels).optional(),
      status: z.enum(userStatusFilters).optional(),
    }),
    answer: z.array(userJson),
    handle: async ({ c, shop, user, query }) =>
      listAnswer(c, await listUsers(shop, user, pageRequest(query)), toUserJson),
  });
}
