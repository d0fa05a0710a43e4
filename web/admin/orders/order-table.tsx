import { Link } from "@remix-run/react";
import { ReceiptText } from "lucide-react";
import { type ReactElement, useId } from "react";
import type { ShownOrder } from "#domain/selling/orders";
import { bundleName, type Network } from "#values/networks";
import { canMove } from "#values/statuses";
import { OrderStatus } from "../../orders/order-status";
import { Button } from "../../ui/button";
import { DateTime } from "../../ui/date-time";
import { NoRecords } from "../../ui/empty-state";
import { useListAddress } from "../../ui/list-address";
import { Money } from "../../ui/money";
import { type Column, RowActions, Table } from "../../ui/table";
import { useSelection } from "../../ui/use-selection";
import { BulkBar, Note, RowButton, UserCell } from "../lists/list-parts";
import { MOVE_STATUSES, MOVES, type MoveStatus } from "./order-moves";

const COLUMNS: Column<ShownOrder>[] = [
  { header: "ID", cell: ({ id }) => <span className="lg:text-muted">{`#${id}`}</span> },
  { header: "User", place: "line", cell: (order) => <UserCell {...order} /> },
  {
    header: "Beneficiary",
    place: "title",
    isUncut: true,
    cell: ({ receiver }) => <span className="whitespace-nowrap">{receiver}</span>,
  },
  {
    header: "Package",
    place: "line",
    cell: ({ network, offer, maskedCard }) => (
      <>
        {bundleName({ network, offer }, " - ")}
        {maskedCard && <Note>{maskedCard}</Note>}
      </>
    ),
  },
  {
    header: "Reference",
    cell: ({ reference, lot, lotSize }) => (
      <>
        <Link to={`/admin/orders/${reference}`} className="link -my-3 inline-block py-3">
          {reference}
        </Link>
        {reference === lot && lotSize > 1 && (
          <Link to={`/admin/orders?lot=${lot}`} className="link mt-3 -mb-3 block w-fit pt-1 pb-6 text-xs">
            {`First of a list of ${lotSize.toLocaleString("en")}`}
          </Link>
        )}
      </>
    ),
  },
  { header: "Payment date", place: "end", cell: ({ createdAt }) => <DateTime at={createdAt} /> },
  {
    header: "Amount",
    align: "right",
    place: "end",
    cell: ({ pricePesewas }) =>
      pricePesewas !== undefined && (
        <Money pesewas={pricePesewas} className="font-semibold whitespace-nowrap" />
      ),
  },
  {
    header: "Status",
    place: "corner",
    cell: (order) => (
      <>
        <OrderStatus order={order} />
        {order.reason && (
          <Note>
            <span className="line-clamp-2">{order.reason}</span>
          </Note>
        )}
      </>
    ),
  },
];

/** `routed` holds the networks that have a supplier, to which an order can be given back. */
export function OrderTable({ orders, routed }: { orders: ShownOrder[]; routed: Network[] }): ReactElement {
  const selection = useSelection(orders, ({ reference }) => reference);
  const { rows, selected } = selection;
  const form = useId();
  const hasPrices = rows.some(({ pricePesewas }) => pricePesewas !== undefined);
  const columns: Column<ShownOrder>[] = [
    ...COLUMNS.filter(({ header }) => hasPrices || header !== "Amount"),
    { header: "Action", place: "actions", cell: (order) => <Actions order={order} routed={routed} /> },
  ];
  return (
    <div>
      <Table
        label="Orders"
        columns={columns}
        rows={rows}
        rowKey={({ reference }) => reference}
        checkboxes={{ selection, name: "order", form }}
        empty={
          <NoRecords icon={ReceiptText}>
            Orders appear here as they are placed. If a filter is set, try another.
          </NoRecords>
        }
      />
      {rows.length > orders.length && (
        <p className="mt-3 text-sm text-muted">
          Selected orders that have left this page stay at its end, as they were last seen.
        </p>
      )}
      {selected.length > 0 && <BulkMoves id={form} selected={selected} routed={routed} />}
    </div>
  );
}

function isTakenFromRoute({ status, holderKind, network }: ShownOrder, routed: Network[]): boolean {
  return status === "processing" && holderKind === "person" && routed.includes(network);
}

function Actions({ order, routed }: { order: ShownOrder; routed: Network[] }): ReactElement {
  const giveBack = useListAddress({ move: "give_back", order: order.reference });
  const moves: MoveStatus[] = [order.status === "pending" ? "processing" : "completed", "rejected"];
  return (
    <>
      <RowActions>
        {moves.map((move) => (
          <RowButton
            key={move}
            opens={{ move, order: order.reference }}
            variant={MOVES[move].variant}
            disabled={!canMove(order.status, move)}
          >
            {MOVES[move].verb}
          </RowButton>
        ))}
      </RowActions>
      {isTakenFromRoute(order, routed) && (
        <Note>
          {"Taken by hand. "}
          <Link to={giveBack} preventScrollReset className="link inline-block py-3.5">
            Give back
          </Link>
        </Note>
      )}
      {order.actedAt !== null && (
        <Note>
          Updated <DateTime at={order.actedAt} />
        </Note>
      )}
    </>
  );
}

type BulkProps = { id: string; selected: ShownOrder[]; routed: Network[] };

function BulkMoves({ id, selected, routed }: BulkProps): ReactElement {
  const taken = selected.filter((order) => isTakenFromRoute(order, routed)).length;
  return (
    <BulkBar id={id} label="Selected orders" count={selected.length}>
      {MOVE_STATUSES.map((move) => {
        const count = selected.filter(({ status }) => canMove(status, move)).length;
        return (
          <Button
            key={move}
            type="submit"
            name="move"
            value={move}
            variant={MOVES[move].variant}
            size="small"
            className="max-sm:grow max-sm:px-2"
            disabled={count === 0}
          >
            {`${MOVES[move].verb} ${count}`}
          </Button>
        );
      })}
      {taken > 0 && (
        <Button
          type="submit"
          name="move"
          value="give_back"
          variant="soft"
          size="small"
          className="max-sm:grow"
        >{`Give back ${taken}`}</Button>
      )}
    </BulkBar>
  );
}
