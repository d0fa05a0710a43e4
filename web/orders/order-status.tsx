import type { ReactElement } from "react";
import { type OrderState, shownStatus } from "#values/outcomes";
import { Badge, StatusBadge } from "../ui/status-badge";

export function OrderStatus({ order }: { order: OrderState }): ReactElement {
  return (
    <span className="inline-flex flex-wrap items-center gap-1 max-lg:justify-end">
      <StatusBadge status={shownStatus(order)} />
      {order.status === "completed" && order.isRefunded && <StatusBadge status="refunded" />}
      {order.isRedelivering && <Badge tone="info">Resending</Badge>}
    </span>
  );
}
