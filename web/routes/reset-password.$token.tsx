import { type LoaderFunctionArgs, redirect } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { resetLinkOwner, resetPassword, welcomeLinkOwner } from "#domain/people/accounts";
import { formatPhone } from "#values/phone";
import { mapOk } from "#values/result";
import { Form, SubmitButton } from "../forms/form";
import { headed } from "../http/refusal.server";
import { forAnyone } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { AccountPage, FooterLink } from "../sign-in/account-page";
import { NewPasswordFields, passwordsDiffer } from "../sign-in/new-password";
import { ButtonLink } from "../ui/button";

export { clientAction } from "../forms/client-action";
export const meta = pageTitle("Reset Password");

export async function loader({ context, params }: LoaderFunctionArgs) {
  const { shop } = context;
  const { token = "" } = params;
  const [owner, newcomer] = await Promise.all([resetLinkOwner(shop, token), welcomeLinkOwner(shop, token)]);
  if (newcomer) throw redirect(`/welcome/${token}`);
  return mapOk(owner, ({ phone }) => ({ phone }));
}

const schema = z.object({ password: z.string(), confirmPassword: z.string() });

export const action = forAnyone.action(schema, async ({ shop, context, params, input, refuse, finish }) => {
  const flood = await context.refuseFlood();
  if (flood) return refuse(flood);
  if (input.password !== input.confirmPassword) return refuse(passwordsDiffer);
  const reset = await resetPassword(shop, params.token ?? "", input.password);
  if (!reset.ok) return refuse(headed("Error resetting password:", reset));
  return finish("/", "Password reset successfully. Sign in with your new password.");
});

export default function ResetPassword(): ReactElement {
  const link = useLoaderData<typeof loader>();
  return (
    <AccountPage
      title="Reset Password"
      description={
        link.ok
          ? `Choose a new password for ${formatPhone(link.value.phone).replaceAll(" ", "\u00a0")}. This signs out every device, revokes any API keys and unlinks Telegram.`
          : link.message
      }
      footer={<FooterLink to="/">Back to sign in</FooterLink>}
    >
      {link.ok ? (
        <Form fields={["password", "confirmPassword"]} replace>
          <NewPasswordFields />
          <SubmitButton className="mt-1">Reset Password</SubmitButton>
        </Form>
      ) : (
        <ButtonLink to="/?forgot" className="w-full">
          Get a new link
        </ButtonLink>
      )}
    </AccountPage>
  );
}
