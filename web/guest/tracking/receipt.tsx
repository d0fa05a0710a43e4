import type { ReactElement } from "react";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { ButtonLink, Fact } from "../layout/parts";
import { type Stage, stageOf } from "./stage";
import { changePath, type Tracked } from "./tracked";

/** Nothing has been paid yet, so a slip in the number or the bundle costs nothing to mend. */
const changeable: Stage[] = ["approving", "needsCode", "unpaid"];

export function Receipt(tracked: Tracked): ReactElement {
  const { purchase, brand } = tracked;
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
        {deliveredAt ? <Fact label="Delivered">{formatDateTime(deliveredAt)}</Fact> : null}
        <Fact label="Sold by">{brand.seller}</Fact>
      </dl>
      {changeable.includes(stageOf(purchase)) && (
        <>
          <small>Wrong number or bundle? Do not approve its prompt.</small>
          <ButtonLink href={changePath(tracked)}>Change the order</ButtonLink>
        </>
      )}
    </section>
  );
}
