import type { Context } from "hono";
import type { Shop } from "#domain/kernel";
import type { Listener } from "#domain/office/live";
import { type Refusal, refusalStatus } from "#values/result";

/** What the server hands to the API with each request. */
export interface ApiBindings {
  shop: Shop;
  requestId: string;
  /** The caller's IP address, for limits. Undefined on this computer. */
  address?: string | undefined;
  /** Counts a call, and says whether that caller is still within the rate limit. */
  countCall(callerId: string): Promise<boolean>;
  /** Counts a sign-in, registration or reset against its IP address, and refuses one that is over the limit. */
  refuseFlood(): Promise<Refusal | undefined>;
  openSocket(listener: Listener): Promise<Response>;
}

export type ApiEnv = { Bindings: ApiBindings };
export type ApiContext = Context<ApiEnv>;

export function refusalResponse(c: ApiContext, { code, message, field }: Refusal): Response {
  return c.json({ code, message, field }, refusalStatus[code]);
}

export function bearerToken(c: ApiContext): string | undefined {
  return /^Bearer +(\S+)$/i.exec(c.req.header("Authorization") ?? "")?.[1];
}
