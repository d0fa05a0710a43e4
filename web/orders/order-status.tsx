import type { ReactElement } from "react";
import { type OrderState, type ShownStatus, shownStatus } from "#values/outcomes";
import { Badge, StatusBadge } from "../ui/status-badge";

export function OrderStatus({ order }: { order: OrderState }): ReactElement {
  return <OrderBadges order={{ ...order, status: shownStatus(order) }} />;
}

type Shown = Pick<OrderState, "isRefunded" | "isRedelivering"> & { status: ShownStatus };

export function OrderBadges({ order }: { order: Shown }): ReactElement {
  return (
    <span className="inline-flex flex-wrap items-center gap-1 max-lg:justify-end">
      <StatusBadge status={order.status} />
      {order.status === "completed" && order.isRefunded && <StatusBadge status="refunded" />}
      {order.isRedelivering && <Badge tone="info">Resending</Badge>}
    </span>
  );
}
