// A dialog whose second send would buy or credit again keeps its idempotency key in its address, as `?key=`.
// Reload, Back and a copied tab then find the same key, with or without scripts, and `Form` sends it.
import { type LoaderFunctionArgs, redirect } from "@remix-run/cloudflare";
import { newId, parseKey } from "#domain/kernel";

type Args = Pick<LoaderFunctionArgs, "request" | "context">;

/** The address's key. An address without one is sent on to itself with a new one. */
export function requireKey(args: Args): string {
  const key = addressKey(args);
  if (key === null) throw withNewKey(args);
  return key;
}

export function addressKey({ request, context }: Args): string | null {
  const key = parseKey(context.shop, new URL(request.url).searchParams.get("key") ?? "");
  return key.ok ? key.value : null;
}

export function withNewKey({ request, context }: Args): Response {
  const { pathname, searchParams } = new URL(request.url);
  searchParams.set("key", newId(context.shop.random));
  return redirect(`${pathname}?${searchParams}`);
}
