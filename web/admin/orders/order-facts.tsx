import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { OrderBatch } from "#domain/fulfilment/batches";
import type { ShownOrder } from "#domain/selling/orders";
import { bundleName } from "#values/networks";
import { formatPhone } from "#values/phone";
import { isOpen } from "#values/statuses";
import { plural } from "#values/text";
import { OrderStatus } from "../../orders/order-status";
import { CopyButton } from "../../ui/copy-button";
import { DateTime } from "../../ui/date-time";
import { Fact, Facts, MoneyFact } from "../../ui/facts";
import { Money } from "../../ui/money";

const HOLDERS = {
  person: "An admin",
  supplier: "A supplier",
  restore: "Not known since the restore",
};

export function OrderFacts({ order, batches }: { order: ShownOrder; batches: OrderBatch[] }): ReactElement {
  return (
    <Facts>
      <Fact label="Status">
        <OrderStatus order={order} />
      </Fact>
      {order.holderKind === "batch" ? (
        <Fact label="Taken by">
          <BatchLink reference={order.holderId} />
        </Fact>
      ) : (
        isOpen(order.status) && (
          <Fact label="Taken by">{order.holderKind ? HOLDERS[order.holderKind] : "Nobody yet"}</Fact>
        )
      )}
      {batches
        .filter(({ reference }) => reference !== order.holderId)
        .map(({ reference, isReleased }) => (
          <Fact key={reference} label={isReleased ? "Released from" : "Sent in"}>
            <BatchLink reference={reference} />
          </Fact>
        ))}
      <Fact label="Beneficiary">
        {formatPhone(order.receiver)}
        <CopyButton text={order.receiver} what="the number" />
      </Fact>
      <Fact label="Package">{bundleName(order, " - ")}</Fact>
      <Fact label="User">{order.username}</Fact>
      <Fact label="User's phone">{formatPhone(order.userPhone)}</Fact>
      {order.pricePesewas !== undefined && <MoneyFact label="Amount" pesewas={order.pricePesewas} />}
      {!!order.reversedPesewas && (
        <Fact label="Already sent back">
          <span>
            <Money pesewas={order.reversedPesewas} />
            <span className="block text-sm font-normal text-muted">
              By Paystack, so a refund leaves it out
            </span>
          </span>
        </Fact>
      )}
      {order.costPesewas !== undefined && <MoneyFact label="Cost" pesewas={order.costPesewas} />}
      {order.lotSize > 1 && (
        <Fact label="List">
          <Link
            to={`/admin/orders?lot=${order.lot}`}
            className="link -my-2 py-2.5"
          >{`All ${plural(order.lotSize, "order")}`}</Link>
        </Fact>
      )}
      <Fact label="ID">{`#${order.id}`}</Fact>
      <Fact label="Payment date">
        <DateTime at={order.createdAt} />
      </Fact>
    </Facts>
  );
}

function BatchLink({ reference }: { reference: string | null }): ReactElement {
  return <Link to={`/admin/batches/${reference}`} className="link -my-2 py-2.5">{`Batch ${reference}`}</Link>;
}
