import { type LoaderFunctionArgs, redirect } from "@remix-run/cloudflare";
import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { register } from "#domain/people/accounts";
import { Form, SubmitButton } from "../forms/form";
import { forAnyone } from "../http/route.server";
import { destinationOf } from "../http/safe-redirect.server";
import { currentCaller, enterSession } from "../http/session.server";
import { pageTitle } from "../layout/root-data";
import { AccountPage } from "../sign-in/account-page";
import { NewPasswordFields, passwordsDiffer } from "../sign-in/new-password";
import { useReturnQuery } from "../sign-in/use-return-query";
import { Field, PhoneField } from "../ui/field";

export { clientAction } from "../forms/client-action";
export const meta = pageTitle("Create Account");

export async function loader(args: LoaderFunctionArgs) {
  if (await currentCaller(args)) throw redirect(destinationOf(args.request));
  return null;
}

const text = z.string();
const schema = z.object({ username: text, phone: text, email: text, password: text, confirmPassword: text });

export const action = forAnyone.action(schema, async (post) => {
  const { shop, request, context, input, refuse } = post;
  const flood = await context.refuseFlood();
  if (flood) return refuse(flood);
  const { confirmPassword, ...details } = input;
  if (details.password && details.password !== confirmPassword) return refuse(passwordsDiffer);
  const signedIn = await register(shop, details, request.headers.get("User-Agent"));
  if (!signedIn.ok) return refuse(signedIn);
  return enterSession(post, signedIn.value, "Welcome! Your account is ready.");
});

export default function Register(): ReactElement {
  const returnQuery = useReturnQuery();
  return (
    <AccountPage
      title="Create Account"
      description="You will sign in with your phone number and password."
      footer={
        <Link to={`/${returnQuery}`} className="py-3">
          Already have Account? <span className="link">Login</span>
        </Link>
      }
    >
      <Form fields={["username", "phone", "email", "password", "confirmPassword"]} replace>
        <Field name="username" label="Username" autoComplete="nickname" autoCapitalize="none" required />
        <PhoneField name="phone" label="Phone Number" autoComplete="username" required />
        <Field name="email" label="Email address" type="email" autoComplete="email" required />
        <NewPasswordFields label="Password" />
        <SubmitButton className="mt-1">Create Account</SubmitButton>
      </Form>
    </AccountPage>
  );
}
