import { type ActionFunctionArgs, type LoaderFunctionArgs, redirect } from "@remix-run/cloudflare";
import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { signIn } from "#domain/accounts/sign-in";
import { AccountPage } from "../account/account-page";
import { parseForm } from "../form.server";
import { pageTitle } from "../root-data";
import { currentCaller, enterSession } from "../session.server";
import { PhoneField } from "../ui/field";
import { Form, SubmitButton } from "../ui/form";
import { PasswordField } from "../ui/password-field";

export const meta = pageTitle("Sign in");

export async function loader(args: LoaderFunctionArgs) {
  if (await currentCaller(args)) throw redirect("/home");
  return null;
}

export async function action(args: ActionFunctionArgs) {
  const form = await parseForm(args.request, z.object({ phone: z.string(), password: z.string() }));
  if (!form.ok) return form.refused;
  const signedIn = await signIn(args.context.shop, form.input);
  if (!signedIn.ok) return form.refuse(signedIn);
  return enterSession(args, signedIn.value, "/home", "Login successful");
}

export default function SignIn(): ReactElement {
  return (
    <AccountPage
      title="Sign in"
      description="Welcome back. Use the number that you registered with."
      footer={
        <>
          New here?
          <Link to="/register" className="link py-3">
            Create Account
          </Link>
        </>
      }
    >
      <Form fields={["phone", "password"]} replace>
        <PhoneField name="phone" label="Phone Number" autoComplete="username" required />
        <PasswordField name="password" label="Password" autoComplete="current-password" required />
        <SubmitButton className="mt-1">Sign in</SubmitButton>
      </Form>
    </AccountPage>
  );
}
