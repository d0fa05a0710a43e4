import type { ReactElement } from "react";
import { type DataNetwork, dataNetworks } from "#values/networks";
import { type MomoPayee, payeeFor, sendMoneySteps } from "#values/send-money";

type Props = { payees: MomoPayee[]; payerNetwork: DataNetwork; amount: string; code: string };

/** The steps for each network. Those for the payer's own come first, and are open. */
export function DialSteps({ payees, payerNetwork, ...payment }: Props): ReactElement {
  return (
    <div className="text-sm">
      {[...new Set([payerNetwork, ...dataNetworks])].map((from) => {
        const payee = payeeFor(payees, from);
        return (
          payee && (
            <details key={from} name="steps" open={from === payerNetwork}>
              <summary className="cursor-pointer py-3 font-semibold">{`How to send from ${from}`}</summary>
              <ol className="mb-2 flex list-decimal flex-col gap-1 pl-5 text-muted wrap-anywhere">
                {sendMoneySteps(from, payee, payment).map((step) => (
                  <li key={step}>{step}</li>
                ))}
              </ol>
            </details>
          )
        );
      })}
    </div>
  );
}
