import { z } from "@hono/zod-openapi";
import type { SignedIn, User } from "#domain/people/accounts";
import { realEmail } from "#values/email";
import { levels, userStatuses } from "#values/levels";
import { toCedis } from "#values/money";
import { cedis } from "../input";

export const userJson = z
  .object({
    _id: z.string(),
    username: z.string(),
    email: z.string(),
    phone: z.string(),
    firstName: z.string(),
    lastName: z.string(),
    userLevel: z.enum(levels),
    ordersOnly: z
      .boolean()
      .describe("An Admin who is staff: they handle orders, and do only what else is granted."),
    mayViewPayments: z.boolean().describe("Granted to staff: looking up top-ups and payments."),
    dailyApprovalLimit: cedis.describe(
      "Granted to staff: the total of top-ups that they may approve in a day.",
    ),
    status: z.enum(userStatuses),
    balance: cedis,
    debt: cedis.describe("What the wallet owes the shop. Any credit repays it first."),
    buyingFrozen: z.boolean().describe("An admin has stopped this user from buying."),
    createdAt: z.iso.datetime(),
  })
  .openapi("User");

export function toUserJson(user: User): z.input<typeof userJson> {
  return {
    _id: user.id,
    username: user.username,
    email: realEmail(user.email),
    phone: user.phone,
    firstName: user.firstName,
    lastName: user.lastName,
    userLevel: user.level,
    ordersOnly: user.isOrdersOnly,
    mayViewPayments: user.mayViewPayments,
    dailyApprovalLimit: toCedis(user.approvalLimitPesewas),
    status: user.status,
    balance: toCedis(user.balancePesewas),
    debt: toCedis(user.debtPesewas),
    buyingFrozen: user.isBuyingFrozen,
    createdAt: new Date(user.createdAt).toISOString(),
  };
}

export const signedInJson = userJson
  .extend({
    token: z
      .string()
      .describe("Send it as `Authorization: Bearer <token>`. It ends at the next midnight, UTC."),
    loginTime: z.number().describe("Milliseconds since 1970."),
  })
  .openapi("SignedInUser");

export function toSignedInJson({ user, token, session }: SignedIn): z.input<typeof signedInJson> {
  return { ...toUserJson(user), token, loginTime: session.createdAt };
}
