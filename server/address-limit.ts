import { logWarning } from "#domain/kernel";
import { type Refusal, refuse } from "#values/result";

/**
 * Counts a sign-in, registration or reset against its address. Guessing is slowed for each account;
 * this only caps the hashing that one machine can cause, far above what a crowd behind one address needs.
 */
export async function refuseFlood(limiter: RateLimit, request: Request): Promise<Refusal | undefined> {
  const key = addressOf(request);
  if (!key || (await limiter.limit({ key })).success) return undefined;
  logWarning("An address is over its limit");
  return refuse("rate_limited", "Too many tries from your network just now. Try again in a minute.");
}

/** What limits know a caller's address by. Undefined behind a local proxy or tunnel, which everyone would share. */
export function addressOf(request: Request): string | undefined {
  const address = request.headers.get("CF-Connecting-IP");
  return !address || address === "127.0.0.1" || address === "::1" ? undefined : subnetOf(address);
}

/** One IPv6 subscriber holds a whole /64. */
export function subnetOf(address: string): string {
  if (!address.includes(":")) return address;
  const [head = [], tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => "0");
  return [...head, ...zeros, ...tail].slice(0, 4).join(":");
}
