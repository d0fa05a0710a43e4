import type { ReactElement } from "react";
import type { OrderBatch } from "#domain/fulfilment/batches";
import type { ShownOrder } from "#domain/selling/orders";
import { isGuests } from "#values/guests";
import { bundleName } from "#values/networks";
import { formatPhone } from "#values/phone";
import { isOpen } from "#values/statuses";
import { plural } from "#values/text";
import { OrderStatus } from "../../orders/order-status";
import { CopyButton } from "../../ui/copy-button";
import { DateFact, Fact, Facts, LinkFact, MoneyFact } from "../../ui/facts";
import { Money } from "../../ui/money";

const HOLDERS = {
  person: "An admin",
  supplier: "A supplier",
  restore: "Not known since the restore",
};

type Props = { order: ShownOrder; batches: OrderBatch[]; isStaff: boolean };

export function OrderFacts({ order, batches, isStaff }: Props): ReactElement {
  return (
    <Facts>
      <Fact label="Status">
        <OrderStatus order={order} />
      </Fact>
      {order.holderKind === "batch" ? (
        <BatchFact label="Taken by" reference={order.holderId} />
      ) : (
        isOpen(order.status) && (
          <Fact label="Taken by">{order.holderKind ? HOLDERS[order.holderKind] : "Nobody yet"}</Fact>
        )
      )}
      {batches
        .filter(({ reference }) => reference !== order.holderId)
        .map(({ reference, isReleased }) => (
          <BatchFact key={reference} label={isReleased ? "Released from" : "Sent in"} reference={reference} />
        ))}
      <Fact label="Beneficiary">
        {formatPhone(order.receiver)}
        <CopyButton text={order.receiver} what="the number" />
      </Fact>
      <Fact label="Package">{bundleName(order, " - ")}</Fact>
      {isStaff || isGuests(order) ? (
        <Fact label="User">{order.username}</Fact>
      ) : (
        <LinkFact label="User" to={`/admin/users/${order.userId}`} text={order.username} />
      )}
      <Fact label={order.payerPhone ? "Paid from" : "User's phone"}>{formatPhone(order.userPhone)}</Fact>
      {order.storeAgent && (
        <LinkFact label="Store of" to={`/admin/orders?store=${order.storeId}`} text={order.storeAgent} />
      )}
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
      {!!order.commissionPesewas && order.status !== "rejected" && !order.isRefunded && (
        <MoneyFact label="Commission" pesewas={order.commissionPesewas} />
      )}
      {order.lotSize > 1 && (
        <LinkFact
          label="List"
          to={`/admin/orders?lot=${order.lot}`}
          text={`All ${plural(order.lotSize, "order")}`}
        />
      )}
      <Fact label="ID">{`#${order.id}`}</Fact>
      <DateFact label="Payment date" at={order.createdAt} />
    </Facts>
  );
}

function BatchFact({ label, reference }: { label: string; reference: string | null }): ReactElement {
  return <LinkFact label={label} to={`/admin/batches/${reference}`} text={`Batch ${reference}`} />;
}
