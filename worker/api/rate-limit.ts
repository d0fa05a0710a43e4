import { hashToken } from "#domain/kernel";
import { type Refusal, refuse } from "#values/result";
import type { ApiContext } from "./context";

/** The period of the limits in wrangler.toml. The counter does not say how much of it is left. */
const periodSeconds = 60;

/** Rate-limits calls by API key or session. It runs before the token's look-up, so a flood spares D1. */
export async function refuseOverLimit(
  c: ApiContext,
  token: string | undefined,
): Promise<Refusal | undefined> {
  if (!token || (await c.env.countCall(hashToken(token)))) return undefined;
  c.header("Retry-After", String(periodSeconds));
  return refuse("rate_limited", "Too many calls. Keep to 1,000 a minute, and try again in a minute.");
}

/** Rate-limits a caller who has no token by IP address. */
export async function refuseOverAddressLimit(c: ApiContext): Promise<Refusal | undefined> {
  const refusal = await c.env.refuseFlood();
  if (refusal) c.header("Retry-After", String(periodSeconds));
  return refusal;
}
