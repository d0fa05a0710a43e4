// A dialog whose second send would buy or credit again keeps its idempotency key in its address, as `?key=`.
// Reload, Back and a copied tab then find the same key, with or without scripts, and `Form` sends it.

import { redirect } from "@remix-run/cloudflare";
import { newId } from "#domain/kernel";
import { parseKey } from "#domain/kernel/idempotency";
import type { Visit } from "../http/route.server";

/** The address's key. An address without one is sent on to itself with a new one. */
export function requireKey(visit: Visit): string {
  const key = addressKey(visit);
  if (key === null) throw withNewKey(visit);
  return key;
}

export function addressKey({ shop, url }: Visit): string | null {
  const key = parseKey(shop, url.searchParams.get("key") ?? "");
  return key.ok ? key.value : null;
}

export function withNewKey({ shop, url }: Visit): Response {
  const { pathname, searchParams } = new URL(url);
  searchParams.set("key", newId(shop.random));
  return redirect(`${pathname}?${searchParams}`);
}
