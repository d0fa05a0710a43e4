import type { ReactElement, ReactNode } from "react";
import type { ShopInfo } from "#domain/settings/shop-info";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Field, PhoneField, Textarea } from "../ui/field";
import { Form, SubmitButton } from "../ui/form";

export function ExtrasForms({ info }: { info: ShopInfo }): ReactElement {
  const saved = (name: keyof ShopInfo) => ({ name, defaultValue: info[name], autoComplete: "off" });
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
      <Group
        intent="notice"
        title="Notice"
        fields={["noticeContent"]}
        action={
          <ButtonLink to="?notice" variant="secondary" preventScrollReset>
            Checkout current Notice
          </ButtonLink>
        }
      >
        <Textarea
          name="noticeContent"
          label="Notice"
          hideLabel
          rows={6}
          defaultValue={info.notice}
          hint="The buy screen shows its first words, and the rest on a tap. Leave it empty to show none."
        />
      </Group>
      <Group intent="momo" title="Mobile money" fields={["momoPhoneNumber", "momoAccountName"]}>
        <PhoneField
          {...saved("momoPhoneNumber")}
          label="Momo Phone Number"
          hint="Customers send their top-ups to this number."
        />
        <Field {...saved("momoAccountName")} label="Momo Account Name" />
      </Group>
      <Group
        intent="support"
        title="Support"
        fields={["supportChatUrl", "supportEmail", "supportChannelUrl", "supportPhone"]}
      >
        <p className="-mt-2 text-sm text-muted">An entry that you leave empty is not shown.</p>
        <Field
          {...saved("supportChatUrl")}
          label="Chat link"
          inputMode="url"
          hint="WhatsApp, Telegram or any other, such as https://wa.me/233240000000."
        />
        <Field {...saved("supportEmail")} label="Support e-mail" inputMode="email" />
        <Field {...saved("supportChannelUrl")} label="Channel link" inputMode="url" />
        <PhoneField {...saved("supportPhone")} label="Number to call" />
      </Group>
      <Group intent="shop" title="Shop" fields={["name", "footerCredit"]}>
        <Field {...saved("name")} label="Shop name" required />
        <Field {...saved("footerCredit")} label="Footer credit" hint="Follows the copyright line." />
      </Group>
    </div>
  );
}

type GroupProps = {
  intent: string;
  title: string;
  fields: string[];
  action?: ReactNode;
  children: ReactNode;
};

/** After a save the fields show what was stored, which may be tidier than what was typed. */
function Group({ intent, title, fields, action, children }: GroupProps): ReactElement {
  return (
    <Card title={title}>
      <Form id={intent} aria-label={title} intent={intent} fields={fields} resetOnSuccess replace>
        {children}
        <div className="flex flex-wrap gap-2 max-sm:flex-col">
          <SubmitButton>Save Changes</SubmitButton>
          {action}
        </div>
      </Form>
    </Card>
  );
}
