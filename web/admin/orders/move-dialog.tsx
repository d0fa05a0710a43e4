import { Link } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import type { DeliveryMovePreview } from "#domain/fulfilment/delivery";
import type { MovePreview, ShownOrder } from "#domain/selling/orders";
import { sumOf } from "#values/money";
import { bundleName } from "#values/networks";
import { formatPhone } from "#values/phone";
import { whereTheirPriceGoes } from "#values/refunds";
import { plural } from "#values/text";
import { Confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { Fact, Facts, MoneyFact } from "../../ui/facts";
import { Field } from "../../ui/field";
import { useListAddress } from "../../ui/list-address";
import { Message } from "../../ui/message";
import { SkippedList } from "../lists/skipped-list";
import { describeSuppliers, MOVES, type MoveStatus } from "./order-moves";

type Props = DeliveryMovePreview & { status: MoveStatus; references: string[]; children?: ReactNode };

export function MoveDialog({
  status,
  references,
  movable,
  skipped,
  suppliers,
  children,
}: Props): ReactElement {
  const { verb, warning } = MOVES[status];
  const isOne = references.length === 1;
  const close = useListAddress();
  const notice = describeSuppliers(status, suppliers, movable.length);
  if (!isOne && movable.length === 0) {
    return (
      <Dialog title={`Nothing to ${verb.toLowerCase()}`} close={close}>
        {skipped.length > 0 ? (
          <SkippedList skipped={skipped} noun="order" />
        ) : (
          <p className="text-sm text-muted">
            No order in this list can take that step. An order is processed before it is completed, and one
            that a supplier will report on is moved from its own page.
          </p>
        )}
      </Dialog>
    );
  }
  return (
    <Confirm
      title={isOne ? `${verb} this order?` : `${verb} ${movable.length} of ${references.length} selected?`}
      confirmLabel={`${verb} ${isOne ? "order" : plural(movable.length, "order")}`}
      danger={status === "rejected"}
      values={{ move: status, order: isOne ? references : movable.map(({ reference }) => reference) }}
      fields={["reason"]}
      movesMoney
    >
      {movable.length > 0 && <MoveSummary orders={movable} />}
      {skipped.length > 0 && <SkippedNote skipped={skipped} isOne={isOne} />}
      {notice && <Message tone="warning">{notice}</Message>}
      <p className="text-sm text-muted">
        {status === "rejected" ? `${whereTheirPriceGoes(movable)} ${warning}` : warning}
      </p>
      {children}
      {status === "rejected" && (
        <Field name="reason" label="Reason" hint="Optional. The buyer sees it." autoComplete="off" />
      )}
    </Confirm>
  );
}

/** One order that cannot move from the list links to its page, where a hold can be overruled. */
function SkippedNote({ skipped, isOne }: Pick<MovePreview, "skipped"> & { isOne: boolean }): ReactElement {
  const sole = isOne ? skipped[0] : undefined;
  if (sole) {
    return (
      <Message tone="warning">
        {`${sole.refusal.message} `}
        <Link to={`/admin/orders/${sole.reference}`} className="underline">
          Open the order
        </Link>
      </Message>
    );
  }
  return <SkippedList skipped={skipped} noun="order" />;
}

export function MoveSummary({ orders }: { orders: ShownOrder[] }): ReactElement {
  const order = orders.length === 1 ? orders[0] : undefined;
  return (
    <Facts boxed>
      {order ? (
        <>
          <Fact label="Beneficiary">{formatPhone(order.receiver)}</Fact>
          <Fact label="Package">{bundleName(order, " - ")}</Fact>
          <Fact label="User">{order.username}</Fact>
          <Fact label="Reference">{order.reference}</Fact>
        </>
      ) : (
        <Fact label="Orders">{orders.length}</Fact>
      )}
      {orders.every(({ pricePesewas }) => pricePesewas !== undefined) && (
        <MoneyFact label="Amount" pesewas={sumOf(orders, ({ pricePesewas }) => pricePesewas ?? 0)} />
      )}
    </Facts>
  );
}
