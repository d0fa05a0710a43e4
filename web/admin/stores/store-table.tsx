import { Link } from "@remix-run/react";
import { Store } from "lucide-react";
import type { ReactElement } from "react";
import type { ListedStore } from "#domain/office/stores";
import type { StoreStatus } from "#domain/selling/stores";
import type { Page } from "#values/page";
import { storePath } from "#values/store-links";
import { ButtonLink } from "../../ui/button";
import { NoRecords } from "../../ui/empty-state";
import { Money } from "../../ui/money";
import { Badge } from "../../ui/status-badge";
import { type Column, PagedTable, RowActions } from "../../ui/table";
import type { Tone } from "../../ui/tone";
import { Note, RowButton } from "../lists/list-parts";

const STATUSES: Record<StoreStatus, { label: string; tone: Tone }> = {
  open: { label: "Open", tone: "success" },
  closed: { label: "Closed by agent", tone: "neutral" },
  suspended: { label: "Suspended", tone: "danger" },
  agent_inactive: { label: "Not an active agent", tone: "warning" },
  switched_off: { label: "Stores are off", tone: "neutral" },
};

const COLUMNS: Column<ListedStore>[] = [
  {
    header: "Store",
    place: "title",
    cell: ({ name, slug, suspendedReason }) => (
      <>
        <a href={storePath(slug)} className="link wrap-anywhere lg:block lg:max-w-56">
          {name}
        </a>
        <Note>{storePath(slug)}</Note>
        {suspendedReason && <Note>{`Reason: ${suspendedReason}`}</Note>}
      </>
    ),
  },
  {
    header: "Agent",
    place: "line",
    cell: ({ id, agent }) => (
      <Link to={`/admin/users/${id}`} className="link wrap-anywhere lg:block lg:max-w-56">
        {agent.username}
      </Link>
    ),
  },
  {
    header: "Orders",
    align: "right",
    place: "end",
    isLabelled: true,
    cell: ({ sales }) => sales.count.toLocaleString("en"),
  },
  {
    header: "Sales",
    align: "right",
    place: "line",
    isLabelled: true,
    cell: ({ sales }) => <Money pesewas={sales.amountPesewas} />,
  },
  {
    header: "Commission",
    align: "right",
    cell: ({ sales }) => <Money pesewas={sales.commissionPesewas} />,
  },
  {
    header: "Status",
    place: "corner",
    cell: ({ status }) => <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>,
  },
  {
    header: "Actions",
    place: "rareActions",
    cell: ({ id, status }) => (
      <RowActions>
        <ButtonLink to={`/admin/orders?store=${id}`} variant="secondary" size="small">
          See orders
        </ButtonLink>
        {status === "suspended" ? (
          <RowButton opens={{ restore: id }} variant="soft">
            Restore
          </RowButton>
        ) : (
          <RowButton opens={{ suspend: id }} variant="softDanger">
            Suspend
          </RowButton>
        )}
      </RowActions>
    ),
  },
];

export function StoreTable({ page }: { page: Page<ListedStore> }): ReactElement {
  return (
    <PagedTable label="Stores" columns={COLUMNS} page={page}>
      <NoRecords icon={Store}>An Agent or a Super Agent opens one under My store.</NoRecords>
    </PagedTable>
  );
}
