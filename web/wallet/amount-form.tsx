import type { ReactElement } from "react";
import { describeFee } from "#values/card-fee";
import { formatCedis, parseTopUpAmount, plainCedis } from "#values/money";
import { commonTopUpPesewas } from "#values/top-up-amounts";
import type { Failure, FormValues } from "../forms/failure";
import { Form, SubmitButton } from "../forms/form";
import { useShopper } from "../layout/use-shopper";
import { ButtonLink } from "../ui/button";
import { AmountField } from "../ui/field";

type Props = { failure: Failure | null; minPesewas: number; approvalWarning: string | null };

/** Asks how much to top up, and opens the payment notice or the instant top-up. */
export function AmountForm({ failure, minPesewas, approvalWarning }: Props): ReactElement {
  const { mayPayByCard, cardFeeBasisPoints } = useShopper();
  const check = (typed: string) => parseTopUpAmount(typed, minPesewas);
  const hasAmount = ({ amount = "" }: FormValues): boolean => check(amount).ok;
  return (
    <Form method="get" fields={["amount"]} failure={failure} preventScrollReset>
      <AmountField
        name="amount"
        label="Amount"
        hint={`At least ${formatCedis(minPesewas)}. ${approvalWarning ?? ""}`}
        check={check}
        required
      />
      <CommonAmounts minPesewas={minPesewas} />
      <SubmitButton ready={hasAmount}>Pay</SubmitButton>
      {mayPayByCard && (
        <SubmitButton name="instant" value="yes" variant="soft" className="-mt-2" ready={hasAmount}>
          <span className="leading-tight">
            Top up instantly
            <span className="block text-xs font-normal">{`Mobile money or card, ${describeFee(cardFeeBasisPoints)}`}</span>
          </span>
        </SubmitButton>
      )}
    </Form>
  );
}

/** Links, so that they work before scripts arrive. Each opens the payment notice. */
function CommonAmounts({ minPesewas }: Pick<Props, "minPesewas">): ReactElement {
  const amounts = commonTopUpPesewas(minPesewas).map((pesewas) => plainCedis(pesewas).replace(".00", ""));
  return (
    <div className="-mt-1 grid grid-cols-4 gap-2">
      {amounts.map((cedis) => (
        <ButtonLink key={cedis} to={`?amount=${cedis}`} variant="soft" size="small" preventScrollReset>
          <span className="sr-only">GH₵ </span>
          {cedis}
        </ButtonLink>
      ))}
    </div>
  );
}
