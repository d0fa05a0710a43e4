import { z } from "@hono/zod-openapi";
import { register } from "#domain/accounts/register";
import { signOut } from "#domain/accounts/sessions";
import { signIn } from "#domain/accounts/sign-in";
import { mapOk, ok } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { signedInJson, toSignedInJson, toUserJson, userJson } from "../json/user";

/** Left out, a field is empty, so that the domain's own message names it. */
const field = z.string().default("");

export const accountEndpoints: Endpoint[] = [
  endpoint({
    method: "post",
    path: "/user/register",
    summary: "Open a Customer's account and sign in",
    access: "anyone",
    body: z.object({ username: field, phone: field, email: field, password: field }),
    answer: signedInJson,
    handle: async ({ shop, body }) => mapOk(await register(shop, body), toSignedInJson),
  }),
  endpoint({
    method: "post",
    path: "/user/login",
    summary: "Sign in",
    access: "anyone",
    body: z.object({ userPhone: z.string(), password: z.string() }),
    answer: signedInJson,
    handle: async ({ shop, body }) =>
      mapOk(await signIn(shop, { phone: body.userPhone, password: body.password }), toSignedInJson),
  }),
  endpoint({
    method: "post",
    path: "/user/logout",
    summary: "End this token's session",
    access: "user",
    answer: z.object({ message: z.string() }),
    async handle({ shop, token }) {
      await signOut(shop, token);
      return ok({ message: "Signed out" });
    },
  }),
  endpoint({
    method: "get",
    path: "/user/me",
    summary: "The caller, with their balance",
    access: "user",
    answer: userJson,
    handle: async ({ user }) => ok(toUserJson(user)),
  }),
];
