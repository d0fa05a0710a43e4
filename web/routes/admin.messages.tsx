import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { getMessageSetup, type SmsOccasion, setSmsSettings, smsOccasions } from "#domain/messaging/messages";
import { ConnectLink } from "../admin/connections/connect-link";
import { Form, SubmitButton } from "../forms/form";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { Card } from "../ui/card";
import { KeptCheckbox } from "../ui/checkbox";
import { PhoneField } from "../ui/field";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Messages");

export const loader = forAdmins.loader(async ({ shop, admin }) =>
  valueOrErrorPage(await getMessageSetup(shop, admin)),
);

const schema = z.looseObject({ adminPhone: z.string() });

export const action = forAdmins.action(schema, async ({ shop, admin, input, refuse, finish }) => {
  const on = smsOccasions.filter((occasion) => occasion in input);
  const saved = await setSmsSettings(shop, admin, { adminPhone: input.adminPhone, on });
  if (!saved.ok) return refuse(saved);
  const when = SWITCHES.filter(({ occasion }) => on.includes(occasion)).map(({ label }) =>
    label.toLowerCase(),
  );
  const stored = when.length > 0 ? `Switched on: ${when.join("; ")}.` : "All are switched off.";
  return finish("/admin/messages", `SMS settings updated successfully. ${stored}`);
});

const SWITCHES: { occasion: SmsOccasion; label: string; hint: string }[] = [
  { occasion: "purchase", label: "A purchase is made", hint: "To the number below." },
  { occasion: "completion", label: "An order is completed", hint: "To the buyer." },
  { occasion: "topUpApproved", label: "A top-up is approved", hint: "To the user." },
  { occasion: "topUpDeclined", label: "A top-up is declined", hint: "To the user, with your reason." },
];

export default function Messages(): ReactElement {
  const { settings, hasSms, hasEmail } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Messages" description="Any that cannot be sent show under Needs attention." />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <Card title="SMS">
          <Form aria-label="SMS" fields={["adminPhone"]} resetOnSuccess replace>
            {!hasSms && (
              <Message tone="warning">
                No SMS is sent, because no gateway is connected.{" "}
                <ConnectLink service="sms">Connect one</ConnectLink>.
              </Message>
            )}
            <fieldset>
              <legend className="mb-1 text-sm text-muted">
                Each SMS costs money. Bundles that are bought together make one. Send one when:
              </legend>
              {SWITCHES.map(({ occasion, ...words }) => (
                <KeptCheckbox key={occasion} name={occasion} {...words} defaultChecked={settings[occasion]} />
              ))}
            </fieldset>
            <PhoneField
              name="adminPhone"
              label="Admin's number"
              defaultValue={settings.adminPhone}
              autoComplete="off"
              hint="Leave it empty to use the number of the shop's first admin."
            />
            <SubmitButton className="sm:self-start">Save Changes</SubmitButton>
          </Form>
        </Card>
        <Card title="E-mail">
          {hasEmail ? (
            <p className="text-sm text-muted">
              Only password reset links, and alerts of a changed key, are sent this way.
            </p>
          ) : (
            <Message tone="warning">
              No e-mail is sent, so someone who forgets their password needs a code by SMS or Telegram, or a
              reset link that you make under Users. <ConnectLink service="email">Connect Resend</ConnectLink>.
            </Message>
          )}
        </Card>
      </div>
    </>
  );
}
