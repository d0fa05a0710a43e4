import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Reconciliation } from "#domain/office/recovery";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import { describePayout } from "#values/payouts";
import { plural } from "#values/text";
import { Card } from "../../ui/card";
import { Message } from "../../ui/message";
import { nameOfGuest } from "../guest-refunds/refund-words";
import { RecordList, RecordRow, StepLink } from "./record-list";

export function ByHandCard({ state }: { state: Reconciliation }): ReactElement {
  const { waitingPayouts, owedRefunds, heldGuestOrders } = state;
  return (
    <Card title="2. What Paystack cannot know">
      <p className="text-sm text-muted">
        Check your mobile-money statements for payouts and refunds paid by hand, and your suppliers' histories
        for bundles sent to a guest's corrected number. What you leave here is still owed.
      </p>
      {heldGuestOrders > 0 && (
        <Message tone="warning" className="mt-4">
          The restore holds {plural(heldGuestOrders, "guest order")}. Settle those under{" "}
          <Link to="/admin/attention" className="underline">
            Needs attention
          </Link>{" "}
          before you finish: one that you reject appears here, and may have been refunded already.
        </Message>
      )}
      <RecordList title="Payouts that are waiting">
        {waitingPayouts.map((payout) => (
          <RecordRow
            key={payout.reference}
            title={describePayout(payout)}
            detail={`${payout.username} · ${payout.reference} · asked for ${formatDateTime(payout.createdAt)}`}
          >
            <StepLink step="paid" reference={payout.reference}>
              Already paid
            </StepLink>
          </RecordRow>
        ))}
      </RecordList>
      <RecordList title="Owed to guests">
        {owedRefunds.map((refund) => (
          <RecordRow
            key={refund.reference}
            title={`${formatCedis(refund.amountPesewas)} to ${nameOfGuest(refund)}`}
            detail={
              <>
                <Link to={`/admin/payments/${refund.paymentReference}`} className="link">
                  {`${refund.orderReference ? "Order" : "Payment"} ${refund.reference}`}
                </Link>
                {refund.state === "held" && " · its bundle may have been delivered"}
              </>
            }
          >
            <StepLink step="by_hand" reference={refund.paymentReference}>
              Already paid
            </StepLink>
            <StepLink step="delivered" reference={refund.paymentReference}>
              {refund.state === "held" ? "Was delivered" : "Already sent to another number"}
            </StepLink>
          </RecordRow>
        ))}
      </RecordList>
      <div className="mt-4 border-t border-line">
        <p className="py-3 text-sm text-muted">A payout that was asked for after the backup is not listed.</p>
        <StepLink step="add">Add a payout paid by hand</StepLink>
      </div>
    </Card>
  );
}
