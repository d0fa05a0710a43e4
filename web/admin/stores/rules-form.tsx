import type { ReactElement } from "react";
import type { StoreRules } from "#domain/selling/stores";
import { plainCedis } from "#values/money";
import { KeptCheckbox } from "../../ui/checkbox";
import { AmountField, Field } from "../../ui/field";
import { SettingsGroup } from "../settings/settings-group";

export function RulesForm({ rules }: { rules: StoreRules }): ReactElement {
  return (
    <SettingsGroup intent="settings" title="Settings" fields={["maxMarkupPercent", "holdHours", "minPayout"]}>
      <div>
        <KeptCheckbox
          name="allowsGuests"
          label="Guests can buy from the shop"
          hint="At /buy, at Customer prices, with no account."
          defaultChecked={rules.allowsGuests}
        />
        <KeptCheckbox
          name="allowsStores"
          label="Agents' stores can sell"
          hint="While it is off, agents keep their prices and earnings."
          defaultChecked={rules.allowsStores}
        />
      </div>
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-3">
        <Field
          name="maxMarkupPercent"
          label="Cap on margins (%)"
          hint="Over an agent's own price. Lowering it brings higher prices down at once. A bundle that they have not priced sells at the Customer price."
          inputMode="numeric"
          autoComplete="off"
          defaultValue={rules.maxMarkupPercent}
        />
        <Field
          name="holdHours"
          label="Hold on commission (hours)"
          hint="From delivery until the agent can take it. It leaves time for a refund or a dispute."
          inputMode="numeric"
          autoComplete="off"
          defaultValue={rules.holdHours}
        />
        <AmountField
          name="minPayout"
          label="Smallest payout"
          hint="Any amount can be moved to a wallet."
          defaultValue={plainCedis(rules.minPayoutPesewas)}
        />
      </div>
    </SettingsGroup>
  );
}
