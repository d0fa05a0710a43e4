import { z } from "@hono/zod-openapi";
import { requestReset, requestResetCode, resetCodeRequested } from "#domain/messaging/messages";
import {
  notWithKey,
  register,
  resetEmailSent,
  resetPassword,
  resetPasswordByCode,
  signIn,
  signOut,
  updateProfile,
} from "#domain/people/accounts";
import { mapOk, ok } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { optional } from "../input";
import { signedInJson, toSignedInJson, toUserJson, userJson } from "../json/user";

/** A missing field becomes an empty string, so that the domain words the refusal. */
const field = z.string().default("");
/** A code sent as a number has lost its leading zeros. */
const code = z.union([z.string(), z.number().transform((digits) => String(digits).padStart(6, "0"))]);
const messageJson = z.object({ message: z.string() });

export const accountEndpoints: Endpoint[] = [
  endpoint("post", "/user/register", {
    summary: "Open a Customer's account and sign in",
    access: "anyone",
    body: z.object({ username: field, phone: field, email: field, password: field }),
    answer: signedInJson,
    handle: async ({ c, shop, body }) =>
      mapOk(await register(shop, body, c.req.header("User-Agent")), toSignedInJson),
  }),
  endpoint("post", "/user/login", {
    summary:
      "Sign in; an account with two-step verification answers 401 code_required until a code is sent too",
    access: "anyone",
    body: z.object({
      userPhone: z.string(),
      password: z.string(),
      code: optional(code).describe(
        "From the authenticator app, or a recovery code. Ignored unless two-step verification is on.",
      ),
    }),
    answer: signedInJson,
    handle: async ({ c, shop, body: { userPhone, ...secrets } }) =>
      mapOk(await signIn(shop, { phone: userPhone, ...secrets }, c.req.header("User-Agent")), toSignedInJson),
  }),
  endpoint("post", "/user/logout", {
    summary: "End this token's session",
    access: "user",
    answer: messageJson,
    async handle({ shop, user, token }) {
      // Signing out does not revoke an API key, and a success would suggest that it had.
      if (user.viaKey) return notWithKey;
      await signOut(shop, token);
      return ok({ message: "Signed out" });
    },
  }),
  endpoint("get", "/user/me", {
    summary: "The caller, with their balance",
    access: "user",
    answer: userJson,
    handle: async ({ user }) => ok(toUserJson(user)),
  }),
  endpoint("post", "/user/forget-password", {
    summary: "Ask for a reset link by e-mail; the answer is the same for an unknown address",
    access: "anyone",
    body: z.object({ email: field }),
    answer: messageJson,
    handle: async ({ shop, body }) =>
      mapOk(await requestReset(shop, body.email), () => ({ message: resetEmailSent })),
  }),
  endpoint("post", "/user/reset-password/{token}", {
    summary: "Set a new password with a reset link's token, and end every session, API key and Telegram link",
    access: "anyone",
    body: z.object({ password: field }),
    answer: messageJson,
    handle: async ({ shop, param, body }) =>
      mapOk(await resetPassword(shop, param("token"), body.password), () => ({
        message: "Password reset successfully",
      })),
  }),
  endpoint("post", "/user/reset-code", {
    summary:
      "Ask for a reset code by SMS or Telegram, for an account with no e-mail; the answer is the same for any number",
    access: "anyone",
    body: z.object({ phone: field }),
    answer: messageJson,
    handle: async ({ shop, body }) =>
      mapOk(await requestResetCode(shop, body.phone), () => ({ message: resetCodeRequested })),
  }),
  endpoint("post", "/user/reset-code/confirm", {
    summary: "Set a new password with a reset code, and end every session, API key and Telegram link",
    access: "anyone",
    body: z.object({ phone: field, code: code.default(""), password: field }),
    answer: messageJson,
    handle: async ({ shop, body }) =>
      mapOk(await resetPasswordByCode(shop, body), () => ({ message: "Password reset successfully" })),
  }),
  endpoint("put", "/user/update-profile", {
    summary: "Change the caller's details; a field that is left out stays as it is",
    access: "user",
    tokenHeader: true,
    body: z.object({
      username: optional(z.string()),
      phone: optional(z.string()),
      firstName: optional(z.string()),
      lastName: optional(z.string()),
    }),
    answer: userJson,
    handle: async ({ shop, user, body }) => mapOk(await updateProfile(shop, user, body), toUserJson),
  }),
];
