// A device's recent orders are in a cookie that only one buying page receives. So it adds nothing to other
// requests, and a store never shows what was bought elsewhere.
import { serialize } from "hono/utils/cookie";
import { z } from "zod";
import { dayMs } from "#values/dates";
import { parseJson } from "#values/json";
import { formatPhone } from "#values/phone";
import { readScriptCookie } from "../../http/cookies.server";
import type { Visit } from "../../http/route.server";
import { type Choice, cleanPhone } from "../buying/choice";

/** Each costs about 130 bytes of every request for the page. */
const maxOrders = 5;
/** Past the slowest refund. */
const rememberedMs = 30 * dayMs;

const stored = z.array(z.tuple([z.string().regex(/^\w+$/), z.string(), z.number().min(0).max(8e15)]));

export interface RecentOrder {
  token: string;
  label: string;
  at: number;
}

/** Newest first. */
export function recentOrders(request: Request): RecentOrder[] {
  const rows = stored.safeParse(parseJson(readScriptCookie(request, cookieName(request)) ?? "")).data ?? [];
  return rows.map(([token, label, at]) => ({ token, label, at }));
}

export function rememberOrder({ shop, request }: Visit, path: string, token: string, choice: Choice): string {
  const earlier = recentOrders(request).filter(({ at }) => shop.now() - at < rememberedMs);
  const label = `${choice.network} ${choice.offer} for ${formatPhone(cleanPhone(choice.receiver))}`;
  const orders = [{ token, label, at: shop.now() }, ...earlier].slice(0, maxOrders);
  const rows = orders.map((order) => [order.token, order.label, order.at]);
  return cookieOf(request, path, JSON.stringify(rows), rememberedMs);
}

export function forgetOrders(request: Request, path: string): string {
  return cookieOf(request, path, "", 0);
}

function cookieOf(request: Request, path: string, value: string, lifeMs: number): string {
  const options = { path, httpOnly: true, sameSite: "Lax", maxAge: lifeMs / 1000 } as const;
  return serialize(cookieName(request), value, { ...options, secure: isSecure(request) });
}

/** A `__Host-` cookie cannot have a path. This prefix still keeps plain HTTP from setting it. */
function cookieName(request: Request): string {
  return isSecure(request) ? "__Secure-orders" : "orders";
}

function isSecure({ url }: Request): boolean {
  return url.startsWith("https:");
}
