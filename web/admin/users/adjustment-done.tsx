import type { ReactElement } from "react";
import { formatCedis } from "#values/money";
import { CloseButton, Dialog } from "../../ui/dialog";
import { useListAddress } from "../../ui/list-address";
import { Message } from "../../ui/message";
import type { AdjustmentDraft } from "./adjustment.server";

/** Replaces the credit or debit dialog once its idempotency key has been used. */
export function AdjustmentDone({ draft }: { draft: AdjustmentDraft }): ReactElement {
  const { username, balancePesewas, changePesewas } = draft;
  const close = useListAddress();
  const what = `${changePesewas < 0 ? "debit" : "credit"} of ${formatCedis(Math.abs(changePesewas))}`;
  return (
    <Dialog title="Already done" close={close}>
      <Message tone="success">
        {`This ${what} went through. The balance of ${username} is now ${formatCedis(balancePesewas)}.`}
      </Message>
      <CloseButton close={close} className="mt-4 w-full">
        Done
      </CloseButton>
    </Dialog>
  );
}
