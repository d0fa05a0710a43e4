import type { ReactElement } from "react";
import type { MovePreview } from "#domain/selling/orders";
import { giveBackWarning, takenVersionOf } from "#values/holders";
import { plural } from "#values/text";
import { Confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { useListAddress } from "../../ui/list-address";
import { Message } from "../../ui/message";
import { SkippedList } from "../lists/skipped-list";
import { MoveSummary } from "./move-dialog";

export function GiveBackDialog({ movable, skipped }: MovePreview): ReactElement {
  const close = useListAddress();
  const skips = skipped.length > 0 && <SkippedList skipped={skipped} noun="order" />;
  if (movable.length === 0) {
    return (
      <Dialog title="Nothing to give back" close={close}>
        {skips || (
          <p className="text-sm text-muted">No admin has an order here that a supplier could take.</p>
        )}
      </Dialog>
    );
  }
  const some = movable.length === 1 ? "order" : plural(movable.length, "order");
  return (
    <Confirm
      title={movable.length === 1 ? "Give this order back to its route?" : `Give ${some} back to the route?`}
      confirmLabel={`Give back ${some}`}
      intent="give_back"
      values={{ taken: movable.map(takenVersionOf) }}
      movesMoney
    >
      <MoveSummary orders={movable} />
      {skips}
      <Message tone="warning">{giveBackWarning}</Message>
      <p className="text-sm text-muted">The buyer goes on seeing it as processing.</p>
    </Confirm>
  );
}
