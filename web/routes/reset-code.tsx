import { redirect } from "@remix-run/cloudflare";
import { Link, useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { codeChannels, requestResetCode, resetCodeRequested } from "#domain/messaging/messages";
import { resetPasswordByCode } from "#domain/people/accounts";
import { formatPhone, parsePhone } from "#values/phone";
import { Form, SubmitButton } from "../forms/form";
import { forAnyone } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { AccountPage, FooterLink } from "../sign-in/account-page";
import { CodeField } from "../sign-in/code-field";
import { NewPasswordFields, passwordsDiffer } from "../sign-in/new-password";
import { ButtonLink } from "../ui/button";
import { PhoneField } from "../ui/field";

export { clientAction } from "../forms/client-action";
export const meta = pageTitle("Reset by code");

/** `?phone=` is the second step. It is in the address because a cheap phone reloads a page left to read an SMS. */
export const loader = forAnyone.loader(async ({ shop, url }) => {
  const phone = parsePhone(url.searchParams.get("phone") ?? "");
  return { ...codeChannels(shop), phone: phone.ok ? phone.value : null };
});

const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.enum(["send", "resend"]), phone: z.string() }),
  z.object({
    intent: z.literal("reset"),
    phone: z.string(),
    code: z.string(),
    password: z.string(),
    confirmPassword: z.string(),
  }),
]);

export const action = forAnyone.action(schema, async ({ shop, context, input, refuse, finish }) => {
  const flood = await context.refuseFlood();
  if (flood) return refuse(flood);
  if (input.intent === "reset") {
    if (input.password !== input.confirmPassword) return refuse(passwordsDiffer);
    const reset = await resetPasswordByCode(shop, input);
    return reset.ok
      ? finish("/", "Password reset successfully. Sign in with your new password.")
      : refuse(reset);
  }
  const requested = await requestResetCode(shop, input.phone);
  if (!requested.ok) return refuse(requested);
  const next = `/reset-code?${new URLSearchParams({ phone: input.phone })}`;
  if (input.intent === "send") return redirect(next, 303);
  return finish(next, { tone: "info", text: `${resetCodeRequested} We send at most one a minute.` });
});

const backToSignIn = <FooterLink to="/">Back to sign in</FooterLink>;

export default function ResetByCode(): ReactElement {
  const { bySms, byChat, phone } = useLoaderData<typeof loader>();
  if (!bySms && !byChat) {
    return (
      <AccountPage
        title="Reset by code"
        description="This shop cannot send codes. Support can give you a reset link."
        footer={backToSignIn}
      >
        <ButtonLink to="/support" className="w-full">
          Contact support
        </ButtonLink>
      </AccountPage>
    );
  }
  const ways = [bySms && "by SMS", byChat && "to your linked Telegram chat"].filter(Boolean).join(" or ");
  if (phone) return <EnterCode phone={phone} ways={ways} />;
  return (
    <AccountPage
      title="Reset by code"
      description={`For an account with no email address, or no password yet. We send a code ${ways}.`}
      footer={backToSignIn}
    >
      <Form intent="send" fields={["phone"]}>
        <PhoneField name="phone" label="Phone Number" autoComplete="username" required />
        <SubmitButton className="mt-1">Send code</SubmitButton>
      </Form>
    </AccountPage>
  );
}

function EnterCode({ phone, ways }: { phone: string; ways: string }): ReactElement {
  return (
    <AccountPage
      title="Enter your code"
      description={`If ${formatPhone(phone).replaceAll(" ", "\u00a0")} can be reset by code, we have sent one ${ways}. It works for 10 minutes.`}
      footer={backToSignIn}
    >
      <Form intent="reset" values={{ phone }} fields={["code", "password", "confirmPassword"]} replace>
        <CodeField />
        <NewPasswordFields />
        <SubmitButton className="mt-1">Reset Password</SubmitButton>
      </Form>
      <Form intent="resend" values={{ phone }} className="mt-3 flex flex-col gap-3" replace>
        <SubmitButton variant="secondary">Send another code</SubmitButton>
      </Form>
      <p className="mt-4 text-sm text-muted">
        No code? An account with an email address resets{" "}
        <Link to="/?forgot" className="link underline">
          by email
        </Link>
        . Otherwise{" "}
        <Link to="/support" className="link underline">
          contact support
        </Link>
        .
      </p>
    </AccountPage>
  );
}
