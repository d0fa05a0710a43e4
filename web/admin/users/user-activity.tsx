import type { ReactElement } from "react";
import type { UserOverview } from "#domain/office/user-overview";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import { bundleName } from "#values/networks";
import { shownStatus } from "#values/outcomes";
import type { ResultGroup } from "../search/result-groups";
import { ResultList } from "../search/result-list";

export function UserTotals({ totals }: Pick<UserOverview, "totals">): ReactElement {
  const figures = {
    Orders: totals.orders.toLocaleString("en"),
    Spent: formatCedis(totals.spentPesewas),
    "Your profit": formatCedis(totals.profitPesewas),
    "Paid in": formatCedis(totals.paidInPesewas),
  };
  return (
    <dl aria-label="Totals since they joined" className="mb-4 grid grid-cols-2 gap-2 md:grid-cols-4 md:gap-4">
      {Object.entries(figures).map(([label, figure]) => (
        <div key={label} className="rounded-2xl border border-line bg-surface px-3.5 py-2.5 shadow-card">
          <dt className="text-xs text-muted">{label}</dt>
          <dd className="font-bold wrap-anywhere">{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Their latest problems, orders and top-ups. A kind of which they have none is left out. */
export function UserActivity({ user, recent }: Pick<UserOverview, "user" | "recent">): ReactElement {
  const groups: ResultGroup[] = [
    {
      label: "Latest problems",
      allAt: null,
      hits: recent.problems.map(({ orderReference, complaint, status, isAnswered, createdAt }) => ({
        to: `/admin/orders/${orderReference}`,
        title: orderReference,
        status: status === "open" ? (isAnswered ? "replied" : "waiting") : status,
        detail: complaint,
        aside: formatDateTime(createdAt),
      })),
    },
    {
      label: "Latest orders",
      allAt: `/admin/orders?${new URLSearchParams({ q: user.username })}`,
      hits: recent.orders.map((order) => ({
        to: `/admin/orders/${order.reference}`,
        title: `${order.receiver} · ${bundleName(order)}`,
        status: shownStatus(order),
        detail: order.reference,
        aside: formatDateTime(order.createdAt),
      })),
    },
    {
      label: "Latest top-ups",
      allAt: `/admin/finance?q=${user.phone}`,
      hits: recent.topUps.map(({ reference, amountPesewas, status, createdAt }) => ({
        to: `/admin/finance?q=${reference}`,
        title: formatCedis(amountPesewas),
        status,
        detail: reference,
        aside: formatDateTime(createdAt),
      })),
    },
  ];
  return <>{groups.map((group) => group.hits.length > 0 && <ResultList key={group.label} {...group} />)}</>;
}
