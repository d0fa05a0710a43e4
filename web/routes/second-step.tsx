import { type LoaderFunctionArgs, redirect } from "@remix-run/cloudflare";
import type { ReactElement } from "react";
import { z } from "zod";
import { finishSignIn, signInExpired } from "#domain/people/accounts";
import { Form, SubmitButton } from "../forms/form";
import { redirectWithFlash } from "../http/flash.server";
import { forAnyone } from "../http/route.server";
import { destinationOf, leadingTo } from "../http/safe-redirect.server";
import { enterSession } from "../http/session.server";
import { pageTitle } from "../layout/root-data";
import { AccountPage, FooterLink } from "../sign-in/account-page";
import { CodeField } from "../sign-in/code-field";
import { clearTicket, readTicket } from "../sign-in/ticket.server";
import { useReturnQuery } from "../sign-in/use-return-query";

export { clientAction } from "../forms/client-action";
export const meta = pageTitle("Enter your code");

export function loader({ request }: LoaderFunctionArgs) {
  if (!readTicket(request)) throw redirect(leadingTo("/", destinationOf(request)));
  return null;
}

const schema = z.object({ code: z.string() });

export const action = forAnyone.action(schema, async (post) => {
  const { shop, request, input, refuse } = post;
  const startAgain = (text: string): Response =>
    redirectWithFlash(
      request,
      leadingTo("/", destinationOf(request)),
      { tone: "danger", text },
      clearTicket(request),
    );
  const ticket = readTicket(request);
  if (!ticket) return startAgain(signInExpired.message);
  const signedIn = await finishSignIn(shop, { ticket, ...input }, request.headers.get("User-Agent"));
  if (!signedIn.ok) {
    return signedIn.code === signInExpired.code ? startAgain(signedIn.message) : refuse(signedIn);
  }
  const response = enterSession(post, signedIn.value, "Login successful");
  response.headers.append("Set-Cookie", clearTicket(request));
  return response;
});

export default function TwoStepCode(): ReactElement {
  const returnQuery = useReturnQuery();
  return (
    <AccountPage
      title="Enter your code"
      description="Open your authenticator app and type the 6 digits that it shows for this shop."
      footer={<FooterLink to={`/${returnQuery}`}>Back to sign in</FooterLink>}
    >
      <Form fields={["code"]} replace>
        <CodeField hint="Lost your phone? Type one of your recovery codes." autoFocus />
        <SubmitButton className="mt-1">Sign in</SubmitButton>
      </Form>
    </AccountPage>
  );
}
