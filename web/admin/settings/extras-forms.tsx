import type { ReactElement } from "react";
import type { ShopInfo } from "#domain/people/shop-settings";
import { SubmitButton } from "../../forms/form";
import { Preview } from "../../forms/preview";
import { ButtonLink } from "../../ui/button";
import { Field, PhoneField, Textarea } from "../../ui/field";
import { SettingsGroup } from "./settings-group";

type TextField = { [Name in keyof ShopInfo]: ShopInfo[Name] extends string ? Name : never }[keyof ShopInfo];

export function ExtrasForms({ info }: { info: ShopInfo }): ReactElement {
  const saved = (name: TextField) => ({ name, defaultValue: info[name], autoComplete: "off" });
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
      <SettingsGroup
        intent="notice"
        title="Notice"
        fields={["noticeContent"]}
        movesMoney
        footer={
          info.telegramChannel &&
          info.notice && (
            <Preview
              of={{ noticeContent: info.notice }}
              whenStale={`Save the notice before you post it to ${info.telegramChannel}.`}
            >
              <SubmitButton
                name="post"
                value="on"
                variant="secondary"
                className="wrap-anywhere sm:self-start"
              >
                Post the saved notice to {info.telegramChannel}
              </SubmitButton>
            </Preview>
          )
        }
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
          hint="Every buyer sees its first words on the buy screen, and the rest on a tap. Leave it empty to show none."
        />
      </SettingsGroup>
      <SettingsGroup intent="momo" title="Mobile money" fields={["momoPhoneNumber", "momoAccountName"]}>
        <PhoneField
          {...saved("momoPhoneNumber")}
          label="Momo Phone Number"
          hint="Customers send their top-ups to this number. Payment settings takes one for each network."
        />
        <Field
          {...saved("momoAccountName")}
          label="Momo Account Name"
          hint="Customers see it beside the number."
        />
      </SettingsGroup>
      <SettingsGroup
        intent="support"
        title="Support"
        fields={["supportChatUrl", "supportEmail", "supportChannelUrl", "supportPhone"]}
      >
        <p className="-mt-2 text-sm text-muted">
          Anyone can see these. An entry that you leave empty is not shown, unless it is the chat or channel
          and you have one under Telegram.
        </p>
        <Field
          {...saved("supportChatUrl")}
          label="Chat link"
          inputMode="url"
          hint="WhatsApp, Telegram or any other, such as https://wa.me/233240000000."
        />
        <Field {...saved("supportEmail")} label="Support e-mail" inputMode="email" />
        <Field {...saved("supportChannelUrl")} label="Channel link" inputMode="url" />
        <PhoneField {...saved("supportPhone")} label="Number to call" />
      </SettingsGroup>
      <SettingsGroup intent="shop" title="Shop" fields={["name", "footerCredit"]}>
        <Field {...saved("name")} label="Shop name" required />
        <Field
          {...saved("footerCredit")}
          label="Footer credit"
          hint="Everyone sees it, after the copyright line."
        />
      </SettingsGroup>
    </div>
  );
}
