import type { ReactElement } from "react";
import type { Balance } from "#domain/fulfilment/delivery";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { plainCedis } from "#values/money";
import { AmountField } from "../../ui/field";
import { SettingDialog } from "./action-form";

type Props = { name: SupplierName; label: string; balance: Balance };

export function WarningDialog({ name, label, balance: { warnBelowPesewas } }: Props): ReactElement {
  return (
    <SettingDialog
      title={`Low balance at ${label}`}
      actionName="warn"
      subject={{ supplier: name }}
      fields={["warnBelow"]}
    >
      <AmountField
        name="warnBelow"
        label="Warn me below"
        hint="Leave it empty for no warning."
        defaultValue={warnBelowPesewas > 0 ? plainCedis(warnBelowPesewas) : ""}
      />
    </SettingDialog>
  );
}
