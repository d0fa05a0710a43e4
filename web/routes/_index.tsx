import { type LoaderFunctionArgs, redirect } from "@remix-run/cloudflare";
import { Link, useLoaderData, useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { emailPort, requestReset } from "#domain/messaging/messages";
import { resetRequested, startSignIn } from "#domain/people/accounts";
import { offersGuests } from "#domain/selling/guests";
import { useCartOwner } from "../cart/use-stored-cart";
import { Form, SubmitButton } from "../forms/form";
import { forAnyone } from "../http/route.server";
import { destinationOf, leadingTo } from "../http/safe-redirect.server";
import { currentCaller, enterSession } from "../http/session.server";
import { pageTitle, useRootData } from "../layout/root-data";
import { AccountPage, FooterLink } from "../sign-in/account-page";
import { ForgottenPassword } from "../sign-in/forgotten-password";
import { signInPrompt } from "../sign-in/sign-in-prompt.server";
import { askForCode } from "../sign-in/ticket.server";
import { useReturnQuery } from "../sign-in/use-return-query";
import { buttonClasses } from "../ui/button";
import { PhoneField } from "../ui/field";
import { Message } from "../ui/message";
import { PasswordField } from "../ui/password-field";

export { clientAction } from "../forms/client-action";
export const meta = pageTitle("Sign in");

export async function loader(args: LoaderFunctionArgs) {
  const { request, context } = args;
  if (await currentCaller(args)) throw redirect(destinationOf(request));
  return {
    canEmail: Boolean(emailPort.of(context.shop)),
    offersGuests: await offersGuests(context.shop),
    prompt: signInPrompt(request, context.shop.now()),
  };
}

const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.undefined().optional(), phone: z.string(), password: z.string() }),
  z.object({ intent: z.literal("forgot"), email: z.string() }),
]);

export const action = forAnyone.action(schema, async (post) => {
  const { shop, request, context, input, refuse, finish } = post;
  const flood = await context.refuseFlood();
  if (flood) return refuse(flood);
  if (input.intent === "forgot") {
    const requested = await requestReset(shop, input.email);
    return requested.ok ? finish(leadingTo("/", destinationOf(request)), resetRequested) : refuse(requested);
  }
  const signedIn = await startSignIn(shop, input, request.headers.get("User-Agent"));
  if (!signedIn.ok) return refuse(signedIn);
  if ("ticket" in signedIn.value) return askForCode(request, signedIn.value.ticket);
  return enterSession(post, signedIn.value, "Login successful");
});

export default function SignIn(): ReactElement {
  // Every way of signing out ends on this page.
  useCartOwner(null);
  const { canEmail, offersGuests, prompt } = useLoaderData<typeof loader>();
  const { flash } = useRootData();
  const returnQuery = useReturnQuery();
  if (useSearchParams()[0].has("forgot")) return <ForgottenPassword canEmail={canEmail} />;
  return (
    <AccountPage
      title="Sign in"
      shortcut={
        offersGuests && (
          <a href="/buy" className={buttonClasses({ variant: "secondary", className: "mb-3 w-full" })}>
            Buy without an account
          </a>
        )
      }
      description="Welcome back. Use the number that you registered with."
      footer={
        <>
          New here?
          <FooterLink to={`/register${returnQuery}`}>Create Account</FooterLink>
        </>
      }
    >
      {prompt && !flash && (
        <Message tone="info" className="mb-4">
          {prompt}
        </Message>
      )}
      <Form fields={["phone", "password"]} replace>
        <PhoneField name="phone" label="Phone Number" autoComplete="username" required />
        <PasswordField name="password" label="Password" autoComplete="current-password" required />
        <SubmitButton className="mt-1">Sign in</SubmitButton>
        <Link
          to={`/${returnQuery}${returnQuery ? "&" : "?"}forgot`}
          className="link -my-2 self-center py-3 text-sm"
        >
          Forgot your password?
        </Link>
      </Form>
    </AccountPage>
  );
}
