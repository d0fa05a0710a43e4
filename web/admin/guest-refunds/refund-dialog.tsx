import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { PaymentDetails } from "#domain/selling/checkout";
import { isGuestRefundAction } from "#values/guest-refunds";
import { formatCedis, plainCedis } from "#values/money";
import { wordReply } from "#values/replies";
import { Form, SubmitButton } from "../../forms/form";
import { CloseButton, Dialog } from "../../ui/dialog";
import { Field } from "../../ui/field";
import { Message } from "../../ui/message";
import { ACTIONS, nameOfGuest } from "./refund-words";

const ALREADY_BY_HAND = "This is already recorded as paid by hand. Its note says who sends the money.";
const MOVED_ON = "This refund has moved on, so that is no longer possible. Send no money by hand.";

/** The confirmation that `?refund=` names, if any. */
export function GuestRefundDialog({ file }: { file: PaymentDetails }): ReactElement | null {
  const action = useSearchParams()[0].get("refund");
  if (!isGuestRefundAction(action)) return null;
  const { payment, guestRefund: refund, guestChoices: choices } = file;
  const close = `/admin/payments/${payment.reference}`;
  const { label, effect, confirm } = ACTIONS[action];
  if (!choices?.actions.includes(action)) {
    return (
      <Dialog title={label} close={close}>
        <Message tone="warning">{refund?.state === "paid_by_hand" ? ALREADY_BY_HAND : MOVED_ON}</Message>
      </Dialog>
    );
  }
  const { amountPesewas, obstacle } = choices;
  const doubt = refund?.state === "held" && refund.problem;
  return (
    <Dialog title={label} close={close}>
      <Form
        intent={action}
        values={{ amount: plainCedis(amountPesewas) }}
        fields={["note"]}
        movesMoney
        replace
        preventScrollReset
      >
        {obstacle && <Message tone="danger">{obstacle}</Message>}
        {doubt && <Message tone="warning">{wordReply(doubt)}</Message>}
        <p className="text-sm text-muted">{effect}</p>
        {action === "by_hand" && (
          <Field
            name="note"
            label="Note"
            hint="Who sends it, and how. Only admins see it."
            autoComplete="off"
            required
          />
        )}
        {/* Stacked, since the button names the amount and the number. */}
        <div className="flex flex-col-reverse gap-3">
          <CloseButton close={close} variant="secondary">
            Cancel
          </CloseButton>
          <SubmitButton variant={doubt || action === "found_none" ? "danger" : "primary"} className="py-2">
            {confirm(formatCedis(amountPesewas), nameOfGuest(choices))}
          </SubmitButton>
        </div>
      </Form>
    </Dialog>
  );
}
