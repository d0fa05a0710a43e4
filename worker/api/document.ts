import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Shop } from "#domain/kernel";
import { hostCookieName } from "#values/cookies";
import { sessionCookieName } from "#values/live";
import type { ApiEnv } from "./context";
import { describeLive } from "./live/describe";
import { describeWebhooks } from "./webhook";

export type ApiDocument = ReturnType<OpenAPIHono["getOpenAPI31Document"]>;

const introduction = [
  "Sign in with `POST /user/login`, and send its `token` as `Authorization: Bearer <token>`. A token ends at the next midnight, UTC.",
  "A program can send an API key, made on the profile page, in the same way. A key lasts until it is revoked, and never has an Admin's powers. Keep each key or token to 1,000 calls a minute; a 429 for going over has `Retry-After`.",
  "Amounts are cedis as JSON numbers with at most two decimals. A list is an array, newest first, with a `Link` header when there is a next page.",
  "A refusal is `{code, message}` with a 4xx status, and changes nothing. When a call that moves money gets no answer, send it again with the same `Idempotency-Key`.",
].join("\n\n");

/** The OpenAPI document of the app's calls. It is written when first asked for, to keep start-up short. */
export function documentOf(app: OpenAPIHono<ApiEnv>): (shop: Shop) => ApiDocument {
  const registry = app.openAPIRegistry;
  registry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
  registry.registerComponent("securitySchemes", "token", { type: "apiKey", in: "header", name: "token" });
  registry.registerComponent("securitySchemes", "cookie", {
    type: "apiKey",
    in: "cookie",
    name: hostCookieName("https:", sessionCookieName),
  });

  let document: ApiDocument | undefined;
  return (shop) => {
    if (document) return document;
    for (const route of [...describeWebhooks(shop), describeLive()]) registry.registerPath(route);
    document = app.getOpenAPI31Document({
      openapi: "3.1.0",
      info: { title: "Cedi Bundles API", version: "1", description: introduction },
      servers: [{ url: "/api" }],
    });
    return document;
  };
}
