import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { setChatBuying } from "#domain/messaging/telegram";
import { type BotOverview, chooseAlerts, getBotOverview, kindsFor } from "#domain/office/inbox";
import { setTelegramChannel } from "#domain/people/shop-settings";
import { mapOk, type Result } from "#values/result";
import { ConnectLink } from "../admin/connections/connect-link";
import { SettingsGroup } from "../admin/settings/settings-group";
import { valueOrErrorPage } from "../http/refusal.server";
import { type AdminPost, forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Checkbox } from "../ui/checkbox";
import { Fact, Facts } from "../ui/facts";
import { Field } from "../ui/field";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Telegram");

export const loader = forAdmins.loader(async ({ shop, admin }) =>
  valueOrErrorPage(await getBotOverview(shop, admin)),
);

const schema = z.discriminatedUnion("intent", [
  z.looseObject({ intent: z.literal("alerts") }),
  z.object({ intent: z.literal("channel"), telegramChannel: z.string() }),
  z.object({ intent: z.literal("buying"), isOn: z.string().optional() }),
]);

export const action = forAdmins.action(schema, async (post) => {
  const saved = await save(post);
  if (!saved.ok) return post.refuse(saved);
  return post.finish("/admin/telegram", `Telegram settings updated successfully. ${saved.value}`);
});

/** Saves one form, and returns a sentence that says what was stored. */
async function save({ shop, admin, input }: AdminPost<typeof schema>): Promise<Result<string>> {
  switch (input.intent) {
    case "alerts": {
      const choices = kindsFor(admin).map((kind) => [kind, kind in input] as const);
      const on = choices.filter(([, isOn]) => isOn).length;
      return mapOk(
        await chooseAlerts(shop, admin, Object.fromEntries(choices)),
        () => `You get ${on} of the ${choices.length} kinds of alert.`,
      );
    }
    case "channel":
      return mapOk(await setTelegramChannel(shop, admin, input.telegramChannel), ({ telegramChannel }) =>
        telegramChannel ? `The channel is ${telegramChannel}.` : "The shop has no channel.",
      );
    case "buying": {
      const isOn = input.isOn !== undefined;
      return mapOk(
        await setChatBuying(shop, admin, isOn),
        () => `Buying in the chat is ${isOn ? "on" : "off"}.`,
      );
    }
  }
}

export default function Telegram(): ReactElement {
  const overview = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Telegram" />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <Card title="The bot">
          <BotState {...overview} />
        </Card>
        <SettingsGroup intent="buying" title="Buying">
          <Checkbox
            name="isOn"
            label="Customers can buy in the chat"
            hint="Telegram may count bundles as digital goods, which a bot may sell only for Stars. With this off, prices, alerts and support still work."
            defaultChecked={overview.isBuyingOn}
          />
        </SettingsGroup>
        <SettingsGroup intent="alerts" title="Your alerts">
          <fieldset>
            <legend className="mb-1 text-sm text-muted">Each admin has their own. Tell me of:</legend>
            {overview.choices.map(({ kind, label, isOn }) => (
              <Checkbox key={kind} name={kind} label={label} defaultChecked={isOn} />
            ))}
          </fieldset>
        </SettingsGroup>
        <SettingsGroup intent="channel" title="The shop's channel" fields={["telegramChannel"]}>
          <Field
            name="telegramChannel"
            label="Channel"
            defaultValue={overview.channel}
            autoComplete="off"
            autoCapitalize="none"
            hint="A public channel's @name or link. Make the bot an administrator there, and you can post the notice from Other Info."
          />
        </SettingsGroup>
      </div>
    </>
  );
}

function BotState({ hasBot, username, chat }: BotOverview): ReactElement {
  if (!hasBot) {
    return (
      <Message tone="warning">
        No bot is connected. <ConnectLink service="telegram">Paste its token</ConnectLink>.
      </Message>
    );
  }
  return (
    <div className="flex flex-col gap-3">
      <Facts>
        <Fact label="Bot">{username ? `@${username}` : "Not confirmed yet"}</Fact>
        <Fact label="Your chat">{chat?.name ?? "Not linked"}</Fact>
      </Facts>
      {!username && (
        <Message tone="warning">
          Telegram is asked every minute. If this stays,{" "}
          <ConnectLink service="telegram">check the token</ConnectLink>.
        </Message>
      )}
      {chat?.isBlocked && (
        <Message tone="warning">
          You have blocked the bot, so you get no alerts. Unblock it and write to it.
        </Message>
      )}
      {!chat && (
        <>
          <Message tone="warning">You get no alerts or support messages until you link your chat.</Message>
          <ButtonLink to="/admin/user-details" variant="secondary" className="sm:self-start">
            Link it on your profile
          </ButtonLink>
        </>
      )}
    </div>
  );
}
