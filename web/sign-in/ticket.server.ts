import { redirect } from "@remix-run/cloudflare";
import { ticketLifeMs } from "#domain/people/accounts";
import { clearCookie, readCookie, writeCookie } from "../http/cookies.server";
import { destinationOf, leadingTo } from "../http/safe-redirect.server";

const COOKIE = "sign_in_ticket";

/** Redirects to the page for the two-step code, which is separate so that the sign-in page stays small. */
export function askForCode(request: Request, ticket: string): Response {
  const headers = { "Set-Cookie": writeCookie(request, COOKIE, ticket, ticketLifeMs) };
  return redirect(leadingTo("/second-step", destinationOf(request)), { status: 303, headers });
}

export function readTicket(request: Request): string | undefined {
  return readCookie(request, COOKIE);
}

export function clearTicket(request: Request): string {
  return clearCookie(request, COOKIE);
}
