import { type AppLoadContext, redirect } from "@remix-run/cloudflare";
import { type Caller, identify, type SignedIn, type User } from "#domain/people/accounts";
import { sessionCookieName } from "#values/live";
import type { Result } from "#values/result";
import { signedOutCookie } from "../cart/signed-out-cookie";
import type { SessionEnd } from "../live/use-session-end";
import { forgetEnd, rememberEnd, signInPath } from "../sign-in/sign-in-prompt.server";
import { clearCookie, readCookie, writeCookie } from "./cookies.server";
import { type Flash, redirectWithFlash } from "./flash.server";
import { destinationOf, leadingTo } from "./safe-redirect.server";

type Args = { request: Request; context: AppLoadContext };

/** By context, which a request's loaders share although each gets a `Request` of its own. */
const lookups = new WeakMap<AppLoadContext, Promise<Result<Caller>>>();

export async function requireRole(args: Args, hasRole: (user: User) => boolean): Promise<User> {
  const { user } = await requireCaller(args);
  if (!hasRole(user)) throw redirect("/");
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

/** Starts the session in this browser, and goes on to the page that the sign-in was for. */
export function enterSession(
  { request, context }: Args,
  { session, token }: SignedIn,
  message: string,
  to = destinationOf(request),
): Response {
  return withCookies(redirectWithFlash(request, to, message), [
    writeCookie(request, sessionCookieName, token, session.expiresAt - context.shop.now()),
    rememberEnd(request, session.expiresAt),
  ]);
}

/** For a user who chose to sign out. Nothing of theirs stays in this browser. */
export function leaveSession(request: Request, message: string | Flash): Response {
  return withCookies(redirectWithFlash(request, "/", message), [
    clearCookie(request, sessionCookieName),
    forgetEnd(request),
    signedOutCookie,
  ]);
}

/** For a page that was open at midnight. The cart stays, and signing in leads to `back`. */
export function expireSession({ request, context }: Args, back: string): Response {
  return withCookies(redirect(leadingTo("/", back), 303), [
    clearCookie(request, sessionCookieName),
    rememberEnd(request, context.shop.now()),
  ]);
}

export async function requireCaller(args: Args): Promise<Caller> {
  const caller = await lookUp(args);
  if (caller.ok) return caller.value;
  const { request } = args;
  if (caller.code !== "banned") throw redirect(signInPath(request), 303);
  const flash = { tone: "danger", text: caller.message } as const;
  throw redirectWithFlash(request, "/", flash, clearCookie(request, sessionCookieName));
}

function lookUp({ request, context }: Args): Promise<Result<Caller>> {
  const lookup = lookups.get(context) ?? identify(context.shop, readCookie(request, sessionCookieName));
  lookups.set(context, lookup);
  return lookup;
}

function withCookies(response: Response, cookies: string[]): Response {
  for (const cookie of cookies) response.headers.append("Set-Cookie", cookie);
  return response;
}
