import type { ReactElement } from "react";
import type { EarningsOverview } from "#domain/money/earnings";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { Facts, MoneyFact } from "../../ui/facts";
import { Message } from "../../ui/message";

type Props = { earnings: EarningsOverview; showsHistory: boolean };

/** Its button swaps the page's list between the wallet's statement and the earnings' history. */
export function UserEarnings({ earnings, showsHistory }: Props): ReactElement {
  return (
    <Card title="Earnings">
      {earnings.isFrozen && (
        <Message tone="warning" className="mb-3">
          Frozen while the store is suspended.
        </Message>
      )}
      <div className="-mt-2 mb-3">
        <Facts>
          <MoneyFact label="Available" pesewas={earnings.availablePesewas} />
          <MoneyFact label="Pending" pesewas={earnings.pendingPesewas} />
          {earnings.debtPesewas > 0 && <MoneyFact label="Owed to the shop" pesewas={earnings.debtPesewas} />}
        </Facts>
      </div>
      <ButtonLink to={showsHistory ? "." : "?earnings"} variant="secondary" size="small" preventScrollReset>
        {showsHistory ? "Show wallet statement" : "Show earnings history"}
      </ButtonLink>
    </Card>
  );
}
