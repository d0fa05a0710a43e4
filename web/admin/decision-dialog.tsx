import type { ReactElement } from "react";
import type { Decision } from "#domain/top-ups/decide-top-up";
import type { TopUp } from "#domain/top-ups/top-up";
import { formatCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { Confirm } from "../ui/confirm";
import { Fact, Facts } from "../ui/facts";
import { Field } from "../ui/field";
import { useListAddress } from "../ui/list-address";
import { Message } from "../ui/message";

type Props = { topUp: TopUp; decision: Decision["status"] };

export function DecisionDialog({ topUp, decision }: Props): ReactElement {
  const declining = decision === "declined";
  const verb = declining ? "Decline" : "Approve";
  const amount = formatCedis(topUp.amountPesewas);
  return (
    <Confirm
      title={`${verb} this top-up?`}
      close={useListAddress()}
      confirmLabel={`${verb} top-up`}
      danger={declining}
      intent="decide"
      values={{ status: decision, reference: topUp.reference }}
      fields={["reason"]}
      movesMoney
    >
      <Facts boxed>
        <Fact label="User">{topUp.username}</Fact>
        <Fact label="Phone">{formatPhone(topUp.userPhone)}</Fact>
        <Fact label="Reference">{topUp.reference}</Fact>
        {topUp.transactionId && <Fact label="Transaction">{topUp.transactionId}</Fact>}
        <Fact label="Amount">{amount}</Fact>
      </Facts>
      {topUp.status !== "pending" && (
        <Message tone="warning">{`This top-up is now ${topUp.status}.`}</Message>
      )}
      <p className="text-sm text-muted">
        {declining
          ? "Nothing is credited. This is final."
          : "Approve only after you have seen the money in your mobile-money account. This is final."}
      </p>
      {declining && (
        <Field name="reason" label="Reason" hint="Optional. The user sees it." autoComplete="off" />
      )}
    </Confirm>
  );
}
