import type { ReactElement } from "react";
import type { Standing } from "#values/outcomes";
import { Badge, StatusBadge } from "../ui/status-badge";

export function OrderStatus({ order }: { order: Standing }): ReactElement {
  return (
    <span className="inline-flex flex-wrap items-center gap-1 max-lg:justify-end">
      <StatusBadge status={order.status} />
      {order.status === "completed" && order.isRefunded && <StatusBadge status="refunded" />}
      {order.isRedelivering && <Badge tone="info">Resending</Badge>}
    </span>
  );
}
