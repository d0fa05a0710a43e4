import { type RouteConfig, z } from "@hono/zod-openapi";
import { type RefusalCode, refusalStatus } from "#values/result";
import type { Access, Endpoint } from "./endpoint";

const refusalJson = z
  .object({
    code: z.string().openapi({ examples: Object.keys(refusalStatus) as RefusalCode[] }),
    message: z.string(),
    field: z.string().optional().describe("The input at fault, when there is one."),
  })
  .openapi("Refusal");

const idempotencyHeader = z.object({
  "Idempotency-Key": z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe(
      "The same key with the same content returns the first result. With other content it is refused.",
    ),
});

const whoMayCall: Record<Access, Pick<RouteConfig, "description" | "security">> = {
  anyone: { description: "Needs no sign-in.", security: [] },
  optional: {
    description: "Needs no sign-in, but answers by the caller's level.",
    security: [{}, { bearer: [] }],
  },
  user: { description: "Needs a signed-in user.", security: [{ bearer: [] }] },
  admin: { description: "Needs an Admin.", security: [{ bearer: [] }] },
};

/** An endpoint's entry in the OpenAPI document. */
export function describeEndpoint(tag: string, endpoint: Endpoint): RouteConfig {
  const { method, path, summary, access, idempotent, body, query, answer } = endpoint;
  const params = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => [name, z.string()]);
  return {
    method,
    path,
    summary,
    tags: [tag],
    ...whoMayCall[access],
    request: {
      params: z.object(Object.fromEntries(params)),
      query,
      headers: idempotent ? idempotencyHeader : undefined,
      body: body && {
        required: !body.safeParse({}).success,
        content: { "application/json": { schema: body } },
      },
    },
    responses: {
      200: { description: "Done.", content: { "application/json": { schema: answer } } },
      "4XX": {
        description: "Refused. Nothing was changed.",
        content: { "application/json": { schema: refusalJson } },
      },
    },
  };
}
