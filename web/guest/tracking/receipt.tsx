import type { ReactElement } from "react";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { Fact } from "../layout/parts";
import type { Tracked } from "./tracked";

export function Receipt({ purchase, brand }: Tracked): ReactElement {
  const { order, isPaid } = purchase;
  const deliveredAt = order?.status === "completed" && order.actedAt;
  return (
    <section className="card">
      <h2>{order ? "Receipt" : "Your order"}</h2>
      <dl>
        <Fact label="Receiver">{formatPhone(purchase.receiver)}</Fact>
        <Fact label="Bundle">{`${purchase.network} ${purchase.offer}`}</Fact>
        <Fact label="Price">{formatCedis(purchase.pricePesewas)}</Fact>
        <Fact label="Fee">{formatCedis(purchase.feePesewas)}</Fact>
        <Fact label="Total">{formatCedis(purchase.totalPesewas)}</Fact>
        {isPaid && <Fact label="Paid from">{formatPhone(purchase.payerPhone)}</Fact>}
        <Fact label="Reference">{order?.reference ?? purchase.paymentReference}</Fact>
        <Fact label="Ordered">{formatDateTime(purchase.createdAt)}</Fact>
        {deliveredAt ? <Fact label="Sent">{formatDateTime(deliveredAt)}</Fact> : null}
        <Fact label="Sold by">{brand.seller}</Fact>
      </dl>
    </section>
  );
}
