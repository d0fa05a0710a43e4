import type { ReactElement } from "react";
import { formatCedis } from "#values/money";
import { CloseButton, Dialog } from "../../ui/dialog";
import { useListAddress } from "../../ui/list-address";
import { Message } from "../../ui/message";
import type { Draft } from "./adjustment.server";

/** Takes the place of a credit's or debit's dialog whose key is spent. */
export function AdjustmentDone({ draft }: { draft: Draft }): ReactElement {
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
