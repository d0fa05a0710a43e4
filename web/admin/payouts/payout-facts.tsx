import type { ReactElement } from "react";
import type { Payout } from "#domain/money/payouts";
import type { PayoutReview } from "#domain/office/payout-review";
import { formatPhone } from "#values/phone";
import { rawReply, wordReply } from "#values/replies";
import { DateTime } from "../../ui/date-time";
import { Fact, Facts, LinkFact, MoneyFact } from "../../ui/facts";
import { Message } from "../../ui/message";
import { RawReply } from "../../ui/raw-reply";

export function PayoutFacts({ payout }: { payout: Payout }): ReactElement {
  const { userId, username, amountPesewas, phone, network, payeeName, transferCode } = payout;
  return (
    <Facts boxed>
      <LinkFact label="Agent" to={`/admin/users/${userId}`} text={username} />
      <MoneyFact label="Amount" pesewas={amountPesewas} />
      <Fact label="To">{`${formatPhone(phone)}, ${network}`}</Fact>
      <Fact label="Name">{payeeName ?? "Not found"}</Fact>
      {transferCode && <Fact label="Transfer">{transferCode}</Fact>}
    </Facts>
  );
}

export function PayoutWarnings({
  warnings,
  problem,
}: {
  warnings: string[];
  problem: string;
}): ReactElement | null {
  if (warnings.length === 0 && problem === "") return null;
  return (
    <Message tone="warning">
      <ul className="flex flex-col gap-1.5 wrap-anywhere">
        {problem && (
          <li>
            {wordReply(problem)}
            <RawReply text={rawReply(problem)} />
          </li>
        )}
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </Message>
  );
}

export function PayoutHistory({ history }: Pick<PayoutReview, "history">): ReactElement {
  return (
    <ol aria-label="History" className="flex flex-col gap-2 text-sm wrap-anywhere">
      {history.map(({ number, detail, actor, createdAt }) => (
        <li key={number}>
          {wordReply(detail)}
          <p className="text-xs text-muted">
            <DateTime at={createdAt} />
            {actor && ` · ${actor}`}
          </p>
        </li>
      ))}
    </ol>
  );
}
