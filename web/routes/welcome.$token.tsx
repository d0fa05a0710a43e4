import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { isAdmin, resetPassword, signIn, welcomeLinkOwner } from "#domain/people/accounts";
import { formatPhone } from "#values/phone";
import { Form, SubmitButton } from "../forms/form";
import { forAnyone } from "../http/route.server";
import { enterSession } from "../http/session.server";
import { pageTitle, useRootData } from "../layout/root-data";
import { AccountPage, FooterLink } from "../sign-in/account-page";
import { NewPasswordFields, passwordsDiffer } from "../sign-in/new-password";
import { ButtonLink } from "../ui/button";
import { Fact, Facts, MoneyFact } from "../ui/facts";

export { clientAction } from "../forms/client-action";
export const meta = pageTitle("Welcome");

export const loader = forAnyone.loader(async ({ shop, params }) => {
  const user = await welcomeLinkOwner(shop, params.token ?? "");
  if (!user) return null;
  const { firstName, phone, balancePesewas, debtPesewas } = user;
  return { firstName, phone, balancePesewas, debtPesewas, isAdmin: isAdmin(user) };
});

const schema = z.object({ password: z.string(), confirmPassword: z.string() });

export const action = forAnyone.action(schema, async (post) => {
  const { shop, request, context, params, input, refuse, finish } = post;
  const { token = "" } = params;
  const flood = await context.refuseFlood();
  if (flood) return refuse(flood);
  if (input.password !== input.confirmPassword) return refuse(passwordsDiffer);
  const user = await welcomeLinkOwner(shop, token);
  if (!user) {
    const text = "That link has expired or has been used. If you chose a password, sign in with it.";
    return finish("/", { tone: "info", text });
  }
  const chosen = await resetPassword(shop, token, input.password);
  if (!chosen.ok) return refuse(chosen);
  const credentials = { phone: user.phone, password: input.password };
  const signedIn = await signIn(shop, credentials, request.headers.get("User-Agent"));
  return signedIn.ok
    ? enterSession(
        post,
        signedIn.value,
        "Your password is saved. Welcome!",
        isAdmin(user) ? "/admin" : undefined,
      )
    : finish("/", "Your password is saved. Sign in with it.");
});

export default function Welcome(): ReactElement {
  const user = useLoaderData<typeof loader>();
  const { shopName } = useRootData();
  const footer = <FooterLink to="/">Already have a password? Sign in</FooterLink>;
  if (!user) {
    return (
      <AccountPage
        title={`Welcome to ${shopName}`}
        description="This link has expired or has been used. Your account is still here, and a code lets you choose its password."
        footer={footer}
      >
        <ButtonLink to="/reset-code" className="w-full">
          Get a code
        </ButtonLink>
      </AccountPage>
    );
  }
  return (
    <AccountPage
      title={user.firstName ? `Welcome, ${user.firstName}` : "Welcome"}
      description={`Your account is ready at ${shopName}. Choose a password, and from now on sign in with it and your phone number.`}
      footer={footer}
    >
      <Facts boxed>
        <Fact label="Phone number">{formatPhone(user.phone)}</Fact>
        {user.isAdmin ? (
          <Fact label="Level">Admin</Fact>
        ) : user.debtPesewas > 0 ? (
          <MoneyFact label="You owe" pesewas={user.debtPesewas} />
        ) : (
          <MoneyFact label="Balance" pesewas={user.balancePesewas} />
        )}
      </Facts>
      <Form fields={["password", "confirmPassword"]} className="mt-5 flex flex-col gap-4" replace>
        <NewPasswordFields label="Choose a password" />
        <SubmitButton className="mt-1">Save and sign in</SubmitButton>
      </Form>
    </AccountPage>
  );
}
