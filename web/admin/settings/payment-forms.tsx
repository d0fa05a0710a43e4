import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { TopUpTerms } from "#domain/money/top-ups";
import { formatRate, withCardFee } from "#values/card-fee";
import { formatCedis, plainCedis } from "#values/money";
import { dataNetworks } from "#values/networks";
import { AmountField, Field, PhoneField } from "../../ui/field";
import { SettingsGroup } from "./settings-group";

type TermsProps = { minPesewas: number; cardFeeBasisPoints: number };

export function TermsForm({ minPesewas, cardFeeBasisPoints: rate }: TermsProps): ReactElement {
  const example = `At ${formatRate(rate)}, ${formatCedis(10_000)} costs ${formatCedis(withCardFee(10_000, rate))}.`;
  return (
    <SettingsGroup intent="terms" title="Minimum and fee" fields={["minTopUp", "cardFeePercent"]}>
      <AmountField
        name="minTopUp"
        label="Minimum top-up"
        hint="Less than this, once sent, can still be claimed by its transaction ID."
        defaultValue={plainCedis(minPesewas)}
        required
      />
      <Field
        name="cardFeePercent"
        label="Card fee (%)"
        hint={`Added to all that is paid through Paystack, by users and guests. ${example} Below Paystack's own rate, you pay the difference. A payment that has started keeps its fee.`}
        defaultValue={String(rate / 100)}
        inputMode="decimal"
        autoComplete="off"
        required
      />
    </SettingsGroup>
  );
}

export function PayeesForm({ payees, perPaymentPesewas }: TopUpTerms): ReactElement {
  const fields = dataNetworks.flatMap((network) => [`phone${network}`, `name${network}`]);
  return (
    <SettingsGroup intent="accounts" title="Mobile-money accounts" fields={fields}>
      <p className="-mt-2 text-sm text-muted">
        Customers send their top-ups to these. Leave a network empty if you have no account on it. Automatic
        credit is set up under{" "}
        <Link to="/admin/momo" className="link">
          MoMo texts
        </Link>
        , and cannot read AirtelTigo's texts.
      </p>
      {dataNetworks.map((network) => {
        const payee = payees.find((one) => one.network === network);
        const how = payee?.isAutomatic
          ? `Credited automatically, up to ${formatCedis(perPaymentPesewas)}.`
          : "Each top-up waits for approval.";
        return (
          <div key={network} className="grid grid-cols-1 items-start gap-3 sm:grid-cols-2">
            <PhoneField
              name={`phone${network}`}
              label={`${network} number`}
              hint={payee ? how : ""}
              defaultValue={payee?.phone ?? ""}
              autoComplete="off"
            />
            <Field
              name={`name${network}`}
              label={`${network} account name`}
              defaultValue={payee?.name ?? ""}
              autoComplete="off"
            />
          </div>
        );
      })}
    </SettingsGroup>
  );
}
