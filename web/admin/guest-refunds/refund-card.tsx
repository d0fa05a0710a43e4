import type { ReactElement } from "react";
import type { ListedGuestRefund } from "#domain/selling/checkout";
import { type GuestRefundAction, isStillOwed } from "#values/guest-refunds";
import { rawReply, wordReply } from "#values/replies";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { CopyButton } from "../../ui/copy-button";
import { DateFact, Fact, Facts, LinkFact, MoneyFact } from "../../ui/facts";
import { Message } from "../../ui/message";
import { RawReply } from "../../ui/raw-reply";
import { Badge } from "../../ui/status-badge";
import { ACTIONS, nameOfGuest, STATES } from "./refund-words";

/** On the pages of a guest's order and of its payment. */
export function GuestRefundCard({ refund }: { refund: ListedGuestRefund }): ReactElement {
  const { state, payerPhone, problem, note, offerEndsAt, replacementReference } = refund;
  return (
    <Card title={isStillOwed(state) ? "Owed to the guest" : "The guest's refund"}>
      {problem && <Message tone="warning">{wordReply(problem)}</Message>}
      <RawReply text={rawReply(problem)} />
      <Facts>
        <Fact label="Status">
          <RefundBadge state={state} />
        </Fact>
        <MoneyFact label="Amount" pesewas={refund.amountPesewas} />
        {payerPhone && (
          <Fact label="Payer">
            {nameOfGuest(refund)}
            <CopyButton text={payerPhone} what="the payer's number" />
          </Fact>
        )}
        {offerEndsAt !== null && <DateFact label="Refund starts" at={offerEndsAt} />}
        {replacementReference && (
          <LinkFact
            label="New order"
            to={`/admin/orders/${replacementReference}`}
            text={replacementReference}
          />
        )}
        {note && <Fact label="Note">{note}</Fact>}
      </Facts>
      <div className="mt-3 flex flex-wrap gap-2 empty:hidden">
        <RefundButtons {...refund} />
      </div>
    </Card>
  );
}

export function RefundBadge({ state }: Pick<ListedGuestRefund, "state">): ReactElement {
  return <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>;
}

/** Each opens its confirmation on the payment's page, which has the history that the decision needs. */
export function RefundButtons(props: {
  paymentReference: string;
  actions: GuestRefundAction[];
}): ReactElement {
  return (
    <>
      {props.actions.map((action) => (
        <ButtonLink
          key={action}
          to={`/admin/payments/${props.paymentReference}?refund=${action}`}
          variant="soft"
          size="small"
          preventScrollReset
        >
          {ACTIONS[action].label}
        </ButtonLink>
      ))}
    </>
  );
}
