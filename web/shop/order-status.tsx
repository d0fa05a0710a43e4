import type { ReactElement } from "react";
import type { OrderStatus as Status } from "#values/statuses";
import { StatusBadge } from "../ui/status-badge";

export function OrderStatus({ order }: { order: { status: Status; isRefunded: boolean } }): ReactElement {
  return (
    <span className="inline-flex flex-wrap items-center gap-1 max-lg:justify-end">
      <StatusBadge status={order.status} />
      {order.status === "completed" && order.isRefunded && <StatusBadge status="refunded" />}
    </span>
  );
}
