import type { ReactElement } from "react";
import type { User } from "#domain/people/accounts";
import { StatusBadge } from "../../ui/status-badge";

export function UserStatus({ user: { status, isBuyingFrozen } }: { user: User }): ReactElement {
  return <StatusBadge status={status === "Active" && isBuyingFrozen ? "Frozen" : status} />;
}
