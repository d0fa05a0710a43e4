// Without scripts no cart on the device holds a list's idempotency key, so this cookie does. It stays until
// the purchase has been shown. If the reply to Pay is lost, the list finds its purchase when it is pasted again.

import type { Shop } from "#domain/kernel";
import { isKeySpent } from "#domain/kernel/idempotency";
import type { User } from "#domain/people/accounts";
import { hourMs } from "#values/dates";
import { clearCookie, readCookie, writeCookie } from "../http/cookies.server";

const COOKIE = "list_key";
/** Long enough for a retry, and short enough that tomorrow's list is never taken for today's. */
const LIFE_MS = 6 * hourMs;

export function readListKey(request: Request): string {
  return readCookie(request, COOKIE) ?? "";
}

export function keepListKey(request: Request, key: string): string {
  return writeCookie(request, COOKIE, key, LIFE_MS);
}

/** For the page that shows a purchase: the headers that clear the key, if it is spent. */
export async function releaseListKey(shop: Shop, buyer: User, request: Request): Promise<HeadersInit> {
  const key = readListKey(request);
  return key && (await isKeySpent(shop, buyer.id, key)) ? { "Set-Cookie": clearCookie(request, COOKIE) } : {};
}
