import { type ReactElement, useCallback, useEffect, useState } from "react";
import type { Balance, DeliveryOverview } from "#domain/fulfilment/delivery";
import type { PaceLimits } from "#domain/fulfilment/pace";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { pricesPath } from "#values/costs";
import { plainCedis } from "#values/money";
import { SubmitButton } from "../../forms/form";
import { useRefresh } from "../../live/use-refresh";
import { postInBackground } from "../../remix-internals/connection";
import { Button, ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { DateTime } from "../../ui/date-time";
import { AmountField } from "../../ui/field";
import { Message } from "../../ui/message";
import { Money } from "../../ui/money";
import { ActionForm } from "./action-form";
import { OutageNotice } from "./outage-notice";
import { PaceForm } from "./pace-form";

type Props = {
  supplier: DeliveryOverview["suppliers"][number];
  balance: Balance | undefined;
  limits: PaceLimits | undefined;
};

export function SupplierCard({ supplier, balance, limits }: Props): ReactElement {
  const { name, label, enabledBy, isConnected, isOutOfFunds, waiting } = supplier;
  return (
    <Card title={label}>
      <div className="flex flex-col gap-4">
        <OutageNotice supplier={supplier} />
        {isOutOfFunds && (
          <ActionForm actionName="retry" subject={{ supplier: name }}>
            <Message tone="warning">
              Out of funds, with {waiting} waiting. Sending resumes by itself once you fund it.
            </Message>
            <SubmitButton variant="secondary">Try again now</SubmitButton>
          </ActionForm>
        )}
        {balance ? (
          <>
            <BalanceReading name={name} balance={balance} />
            <WarningForm name={name} balance={balance} />
          </>
        ) : (
          <p className="text-sm text-muted">
            {isConnected
              ? "Connected. It reports no balance or deliveries, so you complete its orders yourself."
              : `Not connected. Add ${enabledBy} to the shop's settings to use it.`}
          </p>
        )}
        {limits && <PaceForm name={name} limits={limits} />}
        {isConnected && (
          <ButtonLink to={pricesPath(name)} variant="soft" aria-label={`Packages and prices at ${label}`}>
            Packages and prices
          </ButtonLink>
        )}
      </div>
    </Card>
  );
}

type BalanceProps = { name: SupplierName; balance: Balance };

/** Shows the last balance at once, and asks for a fresh one after the page has opened. */
function BalanceReading({ name, balance }: BalanceProps): ReactElement {
  const { pesewas, readAt, isUnreadable, warnBelowPesewas } = balance;
  const [isChecking, setIsChecking] = useState(false);
  const refresh = useRefresh();
  const check = useCallback(() => {
    setIsChecking(true);
    const body = new URLSearchParams({ deed: "check", supplier: name });
    postInBackground("/admin/suppliers", body)
      .then(
        () => refresh(),
        () => "The last balance stays, with its time.",
      )
      .finally(() => setIsChecking(false));
  }, [name, refresh]);
  useEffect(check, [check]);
  return (
    <>
      <form
        method="post"
        className="flex flex-wrap items-center justify-between gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          check();
        }}
      >
        <input type="hidden" name="deed" value="check" />
        <input type="hidden" name="supplier" value={name} />
        {pesewas === null ? (
          <p className="text-sm text-muted">Balance not read yet</p>
        ) : (
          <p>
            <Money pesewas={pesewas} className="block text-xl font-bold" />
            <DateTime at={readAt} className="block text-sm text-muted" />
          </p>
        )}
        <Button type="submit" variant="secondary" pending={isChecking}>
          Check now
        </Button>
      </form>
      {pesewas !== null && pesewas < warnBelowPesewas && (
        <Message tone="warning">The balance is low.</Message>
      )}
      {isUnreadable && (
        <Message tone="warning">
          The last check gave no balance. The supplier may be down, or the key wrong.
        </Message>
      )}
    </>
  );
}

function WarningForm({ name, balance: { warnBelowPesewas } }: BalanceProps): ReactElement {
  return (
    <ActionForm actionName="warn" subject={{ supplier: name }} fields={["warnBelow"]} resetOnSuccess>
      <AmountField
        name="warnBelow"
        label="Warn me below"
        hint="Leave it empty for no warning."
        defaultValue={warnBelowPesewas > 0 ? plainCedis(warnBelowPesewas) : ""}
      />
      <SubmitButton variant="secondary">Save warning</SubmitButton>
    </ActionForm>
  );
}
