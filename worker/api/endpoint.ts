import { type OpenAPIHono, z } from "@hono/zod-openapi";
import type { Shop } from "#domain/kernel";
import {
  adminsOnly,
  type Caller,
  decidesTopUps,
  handlesOrders,
  identifyBearer,
  isAdmin,
  notWithKey,
  type Session,
  type User,
} from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import { type ApiContext, type ApiEnv, bearerToken, refusalResponse } from "./context";
import { describeEndpoint } from "./describe";
import { parseBody, parseInput } from "./input";
import { refuseOverAddressLimit, refuseOverLimit } from "./rate-limit";

/** `anyone` ignores a token, and `optional` uses one if it is sent. The domain checks permission again. */
export type Access = "anyone" | "optional" | SignedInAccess;
type SignedInAccess = "user" | "staff" | "approver" | "admin";

interface Call<A extends Access, Body, Query> {
  c: ApiContext;
  shop: Shop;
  user: A extends SignedInAccess ? User : User | null;
  session: A extends SignedInAccess ? Session : Session | null;
  token: string;
  /** The part of the path that stands for `{name}`. */
  param(name: string): string;
  body: Body;
  query: Query;
  idempotencyKey: string | undefined;
}

/** One call of the API. Its schemas both check the request and write the OpenAPI document. */
export interface Endpoint<
  A extends Access = Access,
  Body extends z.ZodType = z.ZodType,
  Query extends z.ZodObject = z.ZodObject,
  Answer extends z.ZodType = z.ZodType,
> {
  method: "get" | "post" | "put" | "delete";
  path: string;
  summary: string;
  access: A;
  /** An API key is refused before its request is read. The domain refuses it again. */
  refusesKeys?: boolean;
  /** Takes an `Idempotency-Key` header. */
  idempotent?: boolean;
  /** Also takes the token in a header named `token`. */
  tokenHeader?: boolean;
  body?: Body;
  /** Describes a body that is a file and not JSON. The handler reads it. */
  upload?: string;
  query?: Query;
  answer: Answer;
  handle(call: Call<A, z.output<Body>, z.output<Query>>): Promise<Result<z.input<Answer>>>;
}

export function endpoint<
  A extends Access,
  Body extends z.ZodType,
  Query extends z.ZodObject,
  Answer extends z.ZodType,
>(
  method: Endpoint["method"],
  path: string,
  rest: Omit<Endpoint<A, Body, Query, Answer>, "method" | "path">,
): Endpoint {
  return { method, path, ...rest } as Endpoint;
}

export function mount(app: OpenAPIHono<ApiEnv>, tag: string, endpoints: Endpoint[]): void {
  for (const definition of endpoints) {
    app.openAPIRegistry.registerPath(describeEndpoint(tag, definition));
    app.on(definition.method, definition.path.replace(/\{(\w+)\}/g, ":$1"), async (c) => {
      const result = await answer(c, definition);
      return result.ok ? c.json(result.value as object) : refusalResponse(c, result);
    });
  }
}

async function answer(c: ApiContext, definition: Endpoint): Promise<Result<unknown>> {
  const { shop } = c.env;
  const token = bearerToken(c) ?? (definition.tokenHeader ? c.req.header("token") : undefined) ?? "";
  const overLimit =
    definition.access === "anyone" && definition.method !== "get" && (await refuseOverAddressLimit(c));
  if (overLimit) return overLimit;
  const caller = await authorize(c, definition.access, token);
  if (!caller.ok) return caller;
  if (definition.refusesKeys && caller.value?.user.viaKey) return notWithKey;
  const query = parseInput(definition.query ?? z.object({}), c.req.query());
  if (!query.ok) return query;
  const body = definition.body ? parseBody(definition.body, await c.req.text()) : ok(undefined);
  if (!body.ok) return body;
  return definition.handle({
    c,
    shop,
    user: caller.value?.user ?? null,
    session: caller.value?.session ?? null,
    token,
    param: (name) => c.req.param(name) ?? "",
    body: body.value,
    query: query.value,
    idempotencyKey: c.req.header("Idempotency-Key"),
  });
}

async function authorize(c: ApiContext, access: Access, token: string): Promise<Result<Caller | null>> {
  if (access === "anyone" || (access === "optional" && token === "")) return ok(null);
  const caller = (await refuseOverLimit(c, token)) ?? (await identifyBearer(c.env.shop, token));
  if (!caller.ok) return caller;
  if (access === "staff" && !handlesOrders(caller.value.user)) return adminsOnly;
  if (access === "approver" && !decidesTopUps(caller.value.user)) return adminsOnly;
  return access === "admin" && !isAdmin(caller.value.user) ? adminsOnly : caller;
}
