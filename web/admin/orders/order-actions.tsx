import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ShownOrder } from "#domain/selling/orders";
import { holdWarning } from "#values/holders";
import { shownStatus } from "#values/outcomes";
import { whereTheirPriceGoes } from "#values/refunds";
import { canMove } from "#values/statuses";
import { Checkbox } from "../../ui/checkbox";
import { Confirm } from "../../ui/confirm";
import { Field } from "../../ui/field";
import { Message } from "../../ui/message";
import { RowButton } from "../lists/list-parts";
import { type DeliveryProps, FindingDialog, holderOf } from "./delivery-card";
import { MoveDialog, MoveSummary } from "./move-dialog";
import { MOVE_STATUSES, MOVES } from "./order-moves";

export function OrderActions({ order }: { order: ShownOrder }): ReactElement {
  return (
    <>
      {MOVE_STATUSES.filter((move) => canMove(order.status, move)).map((move) => (
        <RowButton key={move} opens={{ move }} variant={MOVES[move].variant}>
          {MOVES[move].verb}
        </RowButton>
      ))}
      {order.status === "completed" && !order.isRefunded && (
        <RowButton opens={{ move: "refund" }} variant="softDanger">
          Refund
        </RowButton>
      )}
    </>
  );
}

/** The confirmation that `?move=` names, if any. */
export function OrderDialog({ order, delivery }: DeliveryProps): ReactElement | null {
  const move = useSearchParams()[0].get("move");
  if (move === "refund") return <RefundDialog order={order} />;
  const status = MOVE_STATUSES.find((one) => one === move);
  if (!status) return null;
  const holder = holderOf({ order, delivery });
  if (status === "completed" && holder?.neverReports && holder.state === "accepted") {
    return <FindingDialog order={order} attempt={holder} finding="delivered" />;
  }
  const isQueued = status === "processing" && order.status === "pending" && order.holderKind === null;
  const suppliers = isQueued && delivery.queue.supplierLabel ? [delivery.queue.supplierLabel] : [];
  const isHeld = holdWarning(order.holderKind) !== undefined;
  return (
    <MoveDialog
      status={status}
      references={[order.reference]}
      movable={[order]}
      skipped={[]}
      suppliers={suppliers}
    >
      {!canMove(order.status, status) && (
        <Message tone="warning">{`This order is now ${shownStatus(order)}.`}</Message>
      )}
      {isHeld && canMove(order.status, status) && (
        <>
          <Message tone="warning">
            {`${holdWarning(order.holderKind)} A delivered bundle cannot be taken back.`}
          </Message>
          <Checkbox name="force" label={`${MOVES[status].verb} it anyway`} />
        </>
      )}
    </MoveDialog>
  );
}

function RefundDialog({ order }: { order: ShownOrder }): ReactElement {
  return (
    <Confirm
      title="Refund this order?"
      confirmLabel="Refund order"
      intent="refund"
      fields={["reason"]}
      danger
      movesMoney
    >
      <MoveSummary orders={[order]} />
      <p className="text-sm text-muted">
        {`For an order that never arrived. ${whereTheirPriceGoes([order])} Any problem reported with it is closed. This is final.`}
      </p>
      <Field name="reason" label="Reason" hint="The buyer sees it." autoComplete="off" required />
    </Confirm>
  );
}
