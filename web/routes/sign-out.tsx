import { type ActionFunctionArgs, redirect } from "@remix-run/cloudflare";
import type { ReactElement } from "react";
import { z } from "zod";
import { signOut } from "#domain/accounts/sessions";
import { sessionCookieName } from "#values/live";
import { AccountPage, FooterLink } from "../account/account-page";
import { clearCookie, readCookie } from "../cookies.server";
import { redirectWithFlash } from "../flash.server";
import { parseForm } from "../form.server";
import { pageTitle } from "../root-data";
import { currentCaller } from "../session.server";
import { Form, SubmitButton } from "../ui/form";

export const meta = pageTitle("Sign out");

export async function action(args: ActionFunctionArgs) {
  const { request, context } = args;
  const form = await parseForm(request, z.object({ endedAt: z.coerce.number().optional() }));
  if (!form.ok) return form.refused;
  const { endedAt } = form.input;

  // A tab that slept through midnight must not end the session that another tab has opened since.
  const caller = endedAt === undefined ? null : await currentCaller(args);
  if (caller && caller.session.expiresAt !== endedAt) return redirect("/home");

  const token = readCookie(request, sessionCookieName);
  if (token) await signOut(context.shop, token);
  const text = endedAt ? "Sessions end at midnight. Please sign in again." : "You have signed out.";
  return redirectWithFlash(request, "/", { tone: "info", text }, clearCookie(request, sessionCookieName));
}

/** Seen when a sign-out did not reach the shop, or when this address is opened as a link. */
export default function SignOut(): ReactElement {
  return (
    <AccountPage
      title="Sign out"
      description="You are not signed out yet. Check your connection if you have just tried."
      footer={<FooterLink to="/home">Back to the shop</FooterLink>}
    >
      <Form replace>
        <SubmitButton>Sign out</SubmitButton>
      </Form>
    </AccountPage>
  );
}
