import { Fragment, type ReactElement } from "react";
import type { CodeStatus } from "#domain/money/top-ups";
import { describeFee } from "#values/card-fee";
import { formatCedis, plainCedis } from "#values/money";
import type { DataNetwork } from "#values/networks";
import { type MomoPayee, payeeFor } from "#values/send-money";
import { maxPendingTopUps } from "#values/statuses";
import { Form, SubmitButton } from "../forms/form";
import { useShopper } from "../layout/use-shopper";
import { ButtonLink } from "../ui/button";
import { classNames } from "../ui/class-names";
import { CopyButton } from "../ui/copy-button";
import { CloseButton, Dialog } from "../ui/dialog";
import { Fact, Facts, MoneyFact } from "../ui/facts";
import { Field, Select } from "../ui/field";
import { Message } from "../ui/message";
import { DialSteps } from "./dial-steps";

export type Payment = {
  /** What the user set out to pay. */
  amountPesewas: number;
  notice: CodeStatus;
  payees: MomoPayee[];
  /** As the user's own number suggests. */
  payerNetwork: DataNetwork;
  /** Why it will wait for approval, if it will. */
  approvalWarning: string | null;
};

const PAGE = "/home/topup";

/** Shows how to pay with one code, and later what became of that payment. */
export function PaymentNotice({ payment }: { payment: Payment }): ReactElement {
  const { notice } = payment;
  return (
    <Dialog title="PAYMENT NOTICE" close={PAGE}>
      {notice.state === "credited" ? (
        <Received reference={notice.topUp.reference} amountPesewas={notice.topUp.amountPesewas} isCredited />
      ) : notice.state === "arrived" ? (
        <Received reference={notice.code} amountPesewas={notice.amountPesewas} isCredited={false} />
      ) : (
        // A request that was made meanwhile has used the form's idempotency key, so the form is remounted.
        <HowToPay key={notice.state} {...payment} />
      )}
    </Dialog>
  );
}

type ReceivedProps = { reference: string; amountPesewas: number; isCredited: boolean };

function Received({ reference, amountPesewas, isCredited }: ReceivedProps): ReactElement {
  const amount = formatCedis(amountPesewas);
  return (
    <div className="flex flex-col gap-4">
      <Message tone={isCredited ? "success" : "info"}>
        <p className="text-base font-bold">{isCredited ? "Received" : "Received, waiting for approval"}</p>
        <p className="font-normal">
          {isCredited
            ? `${amount} was added to your wallet.`
            : `The shop has the message for your ${amount}, and will credit it once it is checked. Do not pay again.`}
        </p>
      </Message>
      <Facts boxed>
        <Fact label="Reference code">
          <span className="font-mono">{reference}</span>
        </Fact>
      </Facts>
      <CloseButton close={PAGE}>Done</CloseButton>
    </div>
  );
}

function HowToPay({ notice, payees, payerNetwork, approvalWarning, ...asked }: Payment): ReactElement {
  const { mayPayByCard, cardFeeBasisPoints } = useShopper();
  const hasChoice = payees.length > 1;
  const { amountPesewas } = "topUp" in notice ? notice.topUp : asked;
  const values = { amount: plainCedis(amountPesewas), code: notice.code };
  return (
    <Form intent="paid" values={values} movesMoney fields={["transactionId"]} replace>
      <Caution notice={notice} amountPesewas={amountPesewas} />
      {payees.length === 0 && (
        <Message tone="warning">
          The shop has not given its mobile-money number yet. Ask the shop where to pay before you go on.
        </Message>
      )}
      {payees.length > 0 && notice.state === "unpaid" && (
        <p className="text-sm text-muted">
          Send this amount by mobile money, with your code as the reference, then tap “I have paid”. Your
          wallet is credited once the payment is confirmed.
        </p>
      )}
      {approvalWarning && notice.state === "unpaid" && <Message tone="info">{approvalWarning}</Message>}
      <Facts boxed>
        <MoneyFact label="Amount" pesewas={amountPesewas} />
        {payees.map(({ network, phone, name }) => (
          <Fragment key={network}>
            <Fact label={hasChoice ? `Send to ${network}` : "Send to"}>
              {phone}
              <CopyButton text={phone} what={hasChoice ? `the ${network} number` : "the number"} />
            </Fact>
            <Fact label="Account name">{name}</Fact>
          </Fragment>
        ))}
        <Fact label="Reference code">
          <span className="font-mono text-lg text-accent select-all">{notice.code}</span>
          <CopyButton text={notice.code} what="the code" />
        </Fact>
      </Facts>
      {notice.state === "unpaid" && <DialSteps payees={payees} payerNetwork={payerNetwork} {...values} />}
      {hasChoice && notice.state !== "submitted" && (
        <Select
          name="paidTo"
          label="Account that you paid"
          options={payees.map(({ network, phone }) => [network, `${network} ${phone}`])}
          defaultValue={payeeFor(payees, payerNetwork)?.network}
        />
      )}
      <Field
        name="transactionId"
        label="Transaction ID (optional)"
        hint="From your mobile-money message."
        defaultValue={notice.state === "submitted" ? notice.topUp.transactionId : undefined}
        autoComplete="off"
        className="[&_input]:scroll-mb-32"
      />
      {/* The steps push it off a phone's screen, so it stays in view, unless it would let a choice go unseen. */}
      <div
        className={classNames(
          "-bottom-5 -my-2 grid bg-surface py-2 sm:-bottom-6",
          !hasChoice && "[@media(height>=38rem)]:sticky",
        )}
      >
        <SubmitButton>I have paid</SubmitButton>
      </div>
      {mayPayByCard && notice.state === "unpaid" && (
        <ButtonLink
          to={`?amount=${values.amount}&instant`}
          variant="quiet"
          size="small"
          className="-mt-2"
          replace
          preventScrollReset
        >{`Or top up instantly, for ${cardFeeBasisPoints > 0 ? "a " : ""}${describeFee(cardFeeBasisPoints)}`}</ButtonLink>
      )}
    </Form>
  );
}

/** What the user should know before paying, or before saying again that they have. */
function Caution({ notice, amountPesewas }: Pick<Payment, "notice" | "amountPesewas">): ReactElement | null {
  if (notice.state === "submitted") {
    return (
      <Message tone="info">
        You have told us that you paid, and the shop is checking. Do not pay again. Its transaction ID may get
        it credited sooner.
      </Message>
    );
  }
  if (notice.state === "declined") {
    const { reason } = notice.topUp;
    return (
      <Message tone="danger">
        <p>{`Top-up ${notice.code} was declined. If you have paid, give the transaction ID.`}</p>
        {reason && <p className="font-normal wrap-anywhere">{`Reason: ${reason}`}</p>}
      </Message>
    );
  }
  if (notice.state !== "unpaid") return null;
  if (notice.isAtCap) {
    return (
      <Message tone="warning">
        {`You have ${maxPendingTopUps} top-ups waiting, so you cannot ask for another yet. A payment that carries this code is not lost.`}
      </Message>
    );
  }
  const same = notice.recent.find((topUp) => topUp.amountPesewas === amountPesewas);
  if (!same) return null;
  const state = same.status === "pending" ? "is still waiting" : "is already in your wallet";
  return (
    <Message tone="warning">
      {`Your top-up ${same.reference} of ${formatCedis(amountPesewas)} ${state}. Go on only for another payment.`}
    </Message>
  );
}
