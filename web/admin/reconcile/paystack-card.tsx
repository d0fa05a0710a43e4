import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Finding, Reconciliation } from "#domain/office/recovery";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import { payoutPath } from "#values/payouts";
import { formatPhone } from "#values/phone";
import { rawReply, wordReply } from "#values/replies";
import { plural } from "#values/text";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { Message } from "../../ui/message";
import { RawReply } from "../../ui/raw-reply";
import { RecordList, RecordRow, StepLink } from "./record-list";

export function PaystackCard({ state }: { state: Reconciliation }): ReactElement {
  const { isConnected, askedAt, problem, counts, differences, settled, unknownRefunds } = state;
  const ofKind = (kind: Finding["kind"]) => differences.filter((finding) => finding.kind === kind);
  return (
    <Card title="1. What Paystack sent">
      {isConnected ? (
        <Form intent="ask">
          <p className="text-sm text-muted">
            {askedAt === null
              ? "Asking sends no money. Payouts and refunds that wait here, and that Paystack has paid since, are recorded as paid."
              : `Last asked ${formatDateTime(askedAt)}.`}
            {counts.unchecked && ` Still to check: ${plural(counts.unchecked, "record")}.`}
          </p>
          {problem && <Message tone="warning">{wordReply(problem)}</Message>}
          <RawReply text={rawReply(problem)} />
          <div>
            <SubmitButton variant={askedAt === null ? "primary" : "secondary"}>
              {askedAt === null ? "Ask Paystack" : "Ask again"}
            </SubmitButton>
          </div>
        </Form>
      ) : (
        <Message tone="warning">
          Paystack is not connected, so it cannot be asked. If the shop has used it, connect it before you
          finish.
        </Message>
      )}
      <RecordList
        title="Transfers that the books lack"
        advice="Book each against its agent's earnings, or she could be paid the same money again."
      >
        {ofKind("payout").map((finding) => (
          <RecordRow
            key={finding.reference}
            title={nameOf(finding)}
            detail={`${whenAndWhich(finding)} · ${finding.agent ? `probably ${finding.agent.username}` : "agent not known"}`}
          >
            <StepLink step="book" reference={finding.reference}>
              Book it
            </StepLink>
            <StepLink step="leave" reference={finding.reference}>
              Leave out
            </StepLink>
          </RecordRow>
        ))}
      </RecordList>
      <RecordList
        title="Refunds to guests whom the books do not owe"
        advice="The order was most likely rejected or refunded after the backup. Open the payment, do the same to its order, and ask again. Do not deliver it."
      >
        {ofKind("refund").map((finding) => (
          <RecordRow key={finding.reference} title={nameOf(finding)} detail={<RecordLink {...finding} />}>
            <StepLink step="leave" reference={finding.reference}>
              Leave out
            </StepLink>
          </RecordRow>
        ))}
      </RecordList>
      <RecordList title="Now in the books">
        {settled.map((finding) => (
          <RecordRow key={finding.reference} title={nameOf(finding)} detail={<RecordLink {...finding} />} />
        ))}
      </RecordList>
      <RecordList
        title="Refunds of payments that the books lack"
        advice="There is nothing to record. These payers have had this much back, so do not repay it."
      >
        {unknownRefunds.map((finding) => (
          <RecordRow key={finding.reference} title={nameOf(finding)} detail={whenAndWhich(finding)} />
        ))}
      </RecordList>
    </Card>
  );
}

export function nameOf({ kind, amountPesewas, phone }: Finding): string {
  const to = phone ? ` to ${formatPhone(phone).replaceAll(" ", "\u00a0")}` : "";
  return `${kind === "payout" ? "Payout" : "Refund"} of ${formatCedis(amountPesewas)}${to}`;
}

function whenAndWhich({ reference, sentAt }: Finding): string {
  return sentAt === null ? reference : `${reference} · ${formatDateTime(sentAt)}`;
}

function RecordLink({ kind, reference }: Finding): ReactElement {
  return (
    <Link to={kind === "payout" ? payoutPath(reference) : `/admin/payments/${reference}`} className="link">
      {`${kind === "payout" ? "Payout" : "Payment"} ${reference}`}
    </Link>
  );
}
