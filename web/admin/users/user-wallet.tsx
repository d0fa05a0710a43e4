import type { ReactElement } from "react";
import type { StatementLine } from "#domain/money/wallet";
import type { User } from "#domain/people/accounts";
import { formatDateTime } from "#values/dates";
import { formatCedis, parseCedis, plainCedis } from "#values/money";
import { Card } from "../../ui/card";
import { Confirm } from "../../ui/confirm";
import { Fact, Facts, MoneyFact } from "../../ui/facts";
import { AmountField, Field } from "../../ui/field";
import { Money } from "../../ui/money";
import { RowButton } from "../lists/list-parts";
import { displayName } from "./user-name";

export function UserWallet({ user, debtLines }: { user: User; debtLines: StatementLine[] }): ReactElement {
  const owes = user.debtPesewas > 0;
  return (
    <Card title="Wallet">
      <div className="-mt-2 mb-3">
        <Facts>
          <MoneyFact label="Balance" pesewas={user.balancePesewas} />
          {owes && (
            <Fact label="Owes the shop">
              <Money pesewas={user.debtPesewas} className="text-danger" />
            </Fact>
          )}
        </Facts>
        {owes && <DebtLines lines={debtLines} />}
      </div>
      <div className="flex flex-wrap gap-2 *:grow">
        <RowButton opens={{ direction: "credit" }} variant="soft">
          Credit
        </RowButton>
        <RowButton opens={{ direction: "debit" }} variant="softDanger">
          Debit
        </RowButton>
        {owes && (
          <RowButton opens={{ change: "writeOff" }} variant="secondary">
            Write off
          </RowButton>
        )}
      </div>
    </Card>
  );
}

function DebtLines({ lines }: { lines: StatementLine[] }): ReactElement {
  return (
    <ul
      aria-label="Latest changes of the debt"
      className="divide-y divide-line rounded-xl bg-page px-3 text-sm"
    >
      {lines.map(({ id, title, detail, debtChangePesewas, createdAt }) => (
        <li key={id} className="flex justify-between gap-3 py-2">
          <span className="min-w-0 wrap-anywhere">
            {detail ? `${title}: ${detail}` : title}
            <span className="block text-xs text-muted">{formatDateTime(createdAt)}</span>
          </span>
          <span className="shrink-0">{`${debtChangePesewas > 0 ? "+" : ""}${formatCedis(debtChangePesewas)}`}</span>
        </li>
      ))}
    </ul>
  );
}

export function WriteOffDialog({ user }: { user: User }): ReactElement {
  const { debtPesewas } = user;
  const name = displayName(user);
  return (
    <Confirm
      title="Write off this debt?"
      confirmLabel="Write off"
      danger
      intent="writeOff"
      fields={["amount", "reason"]}
      movesMoney
    >
      <Facts boxed>
        <Fact label="User">{name}</Fact>
        <MoneyFact label="Owes now" pesewas={debtPesewas} />
      </Facts>
      <AmountField
        name="amount"
        label="Amount"
        hint="All of it, or a part. It becomes the shop's loss. If they paid you in cash, credit the wallet instead."
        defaultValue={plainCedis(debtPesewas)}
        check={parseCedis}
      />
      <Field
        name="reason"
        label="Reason"
        hint={`${name} sees it on their statement.`}
        autoComplete="off"
        required
      />
    </Confirm>
  );
}
