import { hashToken } from "#domain/kernel/crypto/vault";
import { type Refusal, refuse } from "#values/result";
import type { ApiContext } from "./context";

/** The period of the limits in wrangler.toml. The counter does not say how much of it is left. */
const periodSeconds = 60;

/** Counts a call against its key or session. It comes before the look-up, so a flood costs D1 nothing. */
export async function refuseOverLimit(
  c: ApiContext,
  token: string | undefined,
): Promise<Refusal | undefined> {
  if (!token || (await c.env.countCall(hashToken(token)))) return undefined;
  c.header("Retry-After", String(periodSeconds));
  return refuse("rate_limited", "Too many calls. Keep to 1,000 a minute, and try again in a minute.");
}

/** A caller with no token is counted by address. */
export async function refuseStranger(c: ApiContext): Promise<Refusal | undefined> {
  const refusal = await c.env.refuseFlood();
  if (refusal) c.header("Retry-After", String(periodSeconds));
  return refusal;
}
