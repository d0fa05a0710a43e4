import { type AppLoadContext, redirect } from "@remix-run/cloudflare";
import { handlesOrders, isAdmin } from "#domain/accounts/permissions";
import { type Caller, identify, type SignedIn } from "#domain/accounts/sessions";
import type { User } from "#domain/accounts/user";
import { sessionCookieName } from "#values/live";
import type { Result } from "#values/result";
import { clearCookie, readCookie, writeCookie } from "./cookies.server";
import { redirectWithFlash } from "./flash.server";
import type { SessionEnd } from "./live/use-session-end";

type Args = { request: Request; context: AppLoadContext };

/** By context, which a request's loaders share although each gets a `Request` of its own. */
const lookups = new WeakMap<AppLoadContext, Promise<Result<Caller>>>();

/** Remix runs a child's loader and action whatever its parent decides, so each one calls a guard itself. */
export async function requireUser(args: Args): Promise<User> {
  return (await requireCaller(args)).user;
}

export async function requireAdmin(args: Args): Promise<User> {
  const user = await requireUser(args);
  if (!isAdmin(user)) throw redirect("/");
  return user;
}

/** Admits staff as well as full Admins. */
export async function requireStaff(args: Args): Promise<User> {
  const user = await requireUser(args);
  if (!handlesOrders(user)) throw redirect("/");
  return user;
}

export async function currentCaller(args: Args): Promise<Caller | null> {
  const caller = await lookUp(args);
  return caller.ok ? caller.value : null;
}

/** What a signed-in layout hands to `useSessionEnd`. */
export async function sessionEnd(args: Args): Promise<SessionEnd> {
  const { expiresAt } = (await requireCaller(args)).session;
  return { at: expiresAt, inMs: expiresAt - args.context.shop.now() };
}

export function enterSession(
  { request, context }: Args,
  signedIn: SignedIn,
  to: string,
  message: string,
): Response {
  const lifeMs = signedIn.session.expiresAt - context.shop.now();
  return redirectWithFlash(
    request,
    to,
    message,
    writeCookie(request, sessionCookieName, signedIn.token, lifeMs),
  );
}

export async function requireCaller(args: Args): Promise<Caller> {
  const caller = await lookUp(args);
  if (caller.ok) return caller.value;
  if (caller.code !== "banned") throw redirect("/");
  const { request } = args;
  const flash = { tone: "danger", text: caller.message } as const;
  throw redirectWithFlash(request, "/", flash, clearCookie(request, sessionCookieName));
}

function lookUp({ request, context }: Args): Promise<Result<Caller>> {
  const lookup = lookups.get(context) ?? identify(context.shop, readCookie(request, sessionCookieName));
  lookups.set(context, lookup);
  return lookup;
}
