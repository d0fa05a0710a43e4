import { redirect } from "@remix-run/cloudflare";
import type { ReactElement } from "react";
import { z } from "zod";
import { signOut } from "#domain/people/accounts";
import { sessionCookieName } from "#values/live";
import { Form, SubmitButton } from "../forms/form";
import { readCookie } from "../http/cookies.server";
import { forAnyone } from "../http/route.server";
import { safeRedirect } from "../http/safe-redirect.server";
import { currentCaller, expireSession, leaveSession } from "../http/session.server";
import { pageTitle } from "../layout/root-data";
import { AccountPage, FooterLink } from "../sign-in/account-page";

export { clientAction } from "../forms/client-action";
export const meta = pageTitle("Sign out");

/** Both fields are sent only by a page that is still open when its session ends at midnight. */
const schema = z.object({ endedAt: z.coerce.number().optional(), page: z.string().optional() });

export const action = forAnyone.action(schema, async (post) => {
  const { shop, request, input } = post;
  const { endedAt } = input;
  const back = safeRedirect(input.page);

  // A tab that slept through midnight must not end the session that another tab has opened since.
  const caller = endedAt === undefined ? null : await currentCaller(post);
  if (caller && caller.session.expiresAt !== endedAt) return redirect(back);

  const token = readCookie(request, sessionCookieName);
  if (token) await signOut(shop, token);
  if (endedAt !== undefined) return expireSession(post, back);
  return leaveSession(request, { tone: "info", text: "You have signed out." });
});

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
