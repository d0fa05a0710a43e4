import { type RouteConfig, z } from "@hono/zod-openapi";
import { refusalStatus } from "#values/result";
import type { Access, Endpoint } from "./endpoint";

const refusalJson = z
  .object({
    code: z.string().describe(`By status: ${codesByStatus()}.`),
    message: z.string(),
    field: z.string().optional().describe("The input at fault, when there is one."),
  })
  .openapi("Refusal");

const refusalContent = { "application/json": { schema: refusalJson } };

export const refusalResponses: RouteConfig["responses"] = {
  "4XX": { description: "Refused. Nothing was changed.", content: refusalContent },
  500: { description: "The shop failed, and the outcome is unknown.", content: refusalContent },
};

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
  staff: { description: "Needs an Admin, who may be staff (orders only).", security: [{ bearer: [] }] },
  approver: {
    description: "Needs a full Admin, or staff who may approve top-ups.",
    security: [{ bearer: [] }],
  },
  admin: { description: "Needs an Admin who is not staff.", security: [{ bearer: [] }] },
};

/** An endpoint's entry in the OpenAPI document. */
export function describeEndpoint(tag: string, endpoint: Endpoint): RouteConfig {
  const { method, path, summary, access, idempotent, body, query, answer } = endpoint;
  const params = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => [name, z.string()]);
  return {
    method,
    path,
    summary,
    operationId: method + path.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase()),
    tags: [tag],
    ...whoMayCall[access],
    ...(endpoint.refusesKeys && { description: "Needs a signed-in user. An API key is refused." }),
    ...(endpoint.tokenHeader && { security: [{ bearer: [] }, { token: [] }] }),
    request: {
      params: z.object(Object.fromEntries(params)),
      query,
      headers: idempotent ? idempotencyHeader : undefined,
      body: endpoint.upload
        ? { description: endpoint.upload, required: true, content: { "*/*": { schema: { type: "string" } } } }
        : body && {
            required: !body.safeParse({}).success,
            content: { "application/json": { schema: body } },
          },
    },
    responses: {
      200: { description: "Done.", content: { "application/json": { schema: answer } } },
      ...refusalResponses,
    },
  };
}

function codesByStatus(): string {
  const codes = Object.entries({ ...refusalStatus, internal_error: 500 });
  return [...new Set(codes.map(([, status]) => status))]
    .sort()
    .map(
      (status) =>
        `${status} ${codes.flatMap(([code, its]) => (its === status ? `\`${code}\`` : [])).join(", ")}`,
    )
    .join("; ");
}
