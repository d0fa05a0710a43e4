import { type ReactElement, useCallback, useEffect, useState } from "react";
import type { Balance, DeliveryOverview } from "#domain/fulfilment/delivery";
import type { PaceLimits } from "#domain/fulfilment/pace";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { connectionPath } from "#values/connections";
import { pricesPath } from "#values/costs";
import { formatCedis } from "#values/money";
import { useRefresh } from "../../live/use-refresh";
import { postInBackground } from "../../remix-internals/connection";
import { Button } from "../../ui/button";
import { Card } from "../../ui/card";
import { DateTime } from "../../ui/date-time";
import { Message } from "../../ui/message";
import { Money } from "../../ui/money";
import { Badge } from "../../ui/status-badge";
import type { Tone } from "../../ui/tone";
import { describeLimits } from "./limits-dialog";
import { SettingLink } from "./setting-link";

type Props = {
  supplier: DeliveryOverview["suppliers"][number];
  balance: Balance | undefined;
  limits: PaceLimits | undefined;
};

export function SupplierCard({ supplier, balance, limits }: Props): ReactElement {
  const { name, label, isConnected, down } = supplier;
  const [tone, state] = stateOf(supplier, balance);
  const edit = (setting: string): string => `?edit=${setting}&supplier=${name}`;
  return (
    <Card className="pt-4 pb-1">
      <div className="mb-3 flex flex-col gap-2">
        <div className="flex flex-wrap items-center justify-between gap-2">
          <h3 className="font-semibold">{label}</h3>
          <Badge tone={tone}>{state}</Badge>
        </div>
        {balance ? (
          <BalanceReading name={name} balance={balance} />
        ) : (
          <p className="text-sm text-muted">
            {isConnected
              ? "It reports no balance or deliveries, so you complete its orders yourself."
              : "It gets no orders until it is connected."}
          </p>
        )}
        {balance?.isUnreadable && !down && (
          <Message tone="warning">
            The last check gave no balance. The supplier may be down, or the key wrong.
          </Message>
        )}
      </div>
      {balance && (
        <SettingLink
          to={edit("warning")}
          label="Warn me below"
          value={balance.warnBelowPesewas > 0 ? formatCedis(balance.warnBelowPesewas) : "Not set"}
        />
      )}
      {limits && <SettingLink to={edit("limits")} label="Limits" value={describeLimits(limits)} />}
      {isConnected ? (
        <SettingLink to={pricesPath(name)} label="Packages and prices" />
      ) : (
        <SettingLink to={connectionPath(name)} label="Connect" />
      )}
    </Card>
  );
}

function stateOf(supplier: Props["supplier"], balance: Balance | undefined): [Tone, string] {
  if (!supplier.isConnected) return ["neutral", "Not connected"];
  if (supplier.down) return ["danger", "Down"];
  if (supplier.isOutOfFunds) return ["danger", "Out of funds"];
  if (supplier.outageNotice) return ["info", "Coming back"];
  if (balance?.isUnreadable) return ["warning", "No answer"];
  const isLow = balance && balance.pesewas !== null && balance.pesewas < balance.warnBelowPesewas;
  return isLow ? ["warning", "Low balance"] : ["success", "Connected"];
}

type BalanceProps = { name: SupplierName; balance: Balance };

/** Shows the last balance at once, and asks for a fresh one after the page has opened. */
function BalanceReading({ name, balance }: BalanceProps): ReactElement {
  const { pesewas, readAt } = balance;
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
          <Money pesewas={pesewas} className="block text-lg font-bold" />
          <DateTime at={readAt} className="block text-xs text-muted" />
        </p>
      )}
      <Button type="submit" variant="secondary" size="small" pending={isChecking}>
        Check now
      </Button>
    </form>
  );
}
