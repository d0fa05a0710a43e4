import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { MomoAccount, MomoOverview } from "#domain/money/top-ups";
import { connectionsPath } from "#values/connections";
import { formatCedis, plainCedis } from "#values/money";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { CopyButton } from "../../ui/copy-button";
import { DateTime } from "../../ui/date-time";
import { AmountField, Field } from "../../ui/field";
import { Message } from "../../ui/message";
import { Money } from "../../ui/money";
import { ConnectLink } from "../connections/connect-link";
import { SettingsGroup } from "../settings/settings-group";

export function ChainStoppedWarning({ account }: { account: MomoAccount }): ReactElement {
  return (
    <Message tone="danger" className="mb-4">
      Two {account} messages contradict each other, so one may be forged, and {account} payments now wait for
      you. Compare the recent credits with the account's statement, then{" "}
      <a href={`#${account}`} className="underline">
        enter its true balance
      </a>
      .
    </Message>
  );
}

export function ChainCard({ account, head }: MomoOverview["chains"][number]): ReactElement {
  return (
    <Card title={`${account} account`}>
      <Form
        id={account}
        intent={account}
        aria-label={`${account} account`}
        fields={["balance"]}
        resetOnSuccess
        replace
      >
        {head && head.kind !== "fork" ? (
          <p>
            <Money pesewas={head.balancePesewas} className="block text-xl font-bold" />
            <span className="text-sm text-muted">
              Last trusted balance, <DateTime at={head.at} />
            </span>
          </p>
        ) : (
          <p className="text-sm text-muted">Nothing is credited automatically until you enter its balance.</p>
        )}
        <AmountField
          name="balance"
          label={`True ${account} balance`}
          hint="From the mobile-money menu or app, never from a text."
          required
        />
        <SubmitButton variant="secondary">{head ? "Restart from this balance" : "Start"}</SubmitButton>
      </Form>
    </Card>
  );
}

export function Limits(props: Pick<MomoOverview, "settings" | "creditedTodayPesewas">): ReactElement {
  const { perPaymentPesewas, perDayPesewas, silentHours } = props.settings;
  return (
    <SettingsGroup intent="limits" title="Ceilings" fields={["perPayment", "perDay", "silentHours"]}>
      <AmountField
        name="perPayment"
        label="Most for one payment"
        hint="Larger ones wait for you. 0 turns automatic credit off."
        defaultValue={plainCedis(perPaymentPesewas)}
      />
      <AmountField
        name="perDay"
        label="Most in a day"
        hint={`${formatCedis(props.creditedTodayPesewas)} so far today. A forger who knows your balance could take the whole ceiling.`}
        defaultValue={plainCedis(perDayPesewas)}
      />
      <Field
        name="silentHours"
        label="Hours of silence before an alert"
        hint="0 for no alert."
        inputMode="numeric"
        defaultValue={silentHours}
      />
    </SettingsGroup>
  );
}

export function PhoneSetUp(props: Pick<MomoOverview, "webhookUrl" | "isConnected">): ReactElement {
  return (
    <Card title="Set up the phone">
      {!props.isConnected && (
        <Message tone="warning" className="mb-4">
          Every message is refused until you <ConnectLink service="momo">make the phone's secret</ConnectLink>
          .
        </Message>
      )}
      <ol className="flex list-decimal flex-col gap-2 pl-5 text-sm wrap-anywhere">
        <li>
          On the Android phone that gets the payment texts, install the SMS forwarding app{" "}
          <code>tech.bogomolov.incomingsmsgateway</code> from F-Droid. Signing needs version 2.4.0 or later.
        </li>
        <li>
          Add a rule for each of the senders MobileMoney, MTNMoMo and T-CASH, with this address:
          <span className="flex items-center justify-between font-mono">
            {props.webhookUrl}
            <CopyButton text={props.webhookUrl} what="the address" />
          </span>
        </li>
        <li>
          Keep the default JSON. Turn on HMAC-SHA-256 signing, with the secret from{" "}
          <Link to={connectionsPath} className="underline">
            Connections
          </Link>
          .
        </li>
        <li>
          Turn on “Store failed messages for retry”. Without it, the app drops a text that it could not send
          for about three hours.
        </li>
        <li>Exempt the app from battery saving, and keep the phone charged and online.</li>
        <li>Enter each account's balance here, then send yourself a small payment to see it arrive.</li>
      </ol>
    </Card>
  );
}
