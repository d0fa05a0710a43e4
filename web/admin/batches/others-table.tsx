import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { BatchItemState, ShownBatchItem } from "#domain/fulfilment/batches";
import { Badge } from "../../ui/status-badge";
import { type Column, Table } from "../../ui/table";
import type { Tone } from "../../ui/tone";

export const ITEM_STATES: Record<BatchItemState, { label: string; tone: Tone }> = {
  out: { label: "to deliver", tone: "info" },
  delivered: { label: "delivered", tone: "success" },
  withdrawn: { label: "taken out by a restore", tone: "warning" },
  released: { label: "released", tone: "neutral" },
  refunding: { label: "being refunded", tone: "warning" },
  refunded: { label: "refunded", tone: "danger" },
  redelivered: { label: "moved for redelivery", tone: "neutral" },
};

const COLUMNS: Column<ShownBatchItem>[] = [
  { header: "Bundle", place: "title", cell: ({ receiver, offer }) => `${receiver} ${offer}` },
  {
    header: "Outcome",
    place: "corner",
    cell: ({ state, redeliveredIn }) =>
      redeliveredIn ? (
        <Link
          to={`/admin/batches/${redeliveredIn}`}
          className="link relative z-1"
        >{`In batch ${redeliveredIn}`}</Link>
      ) : (
        <Badge tone={ITEM_STATES[state].tone}>{ITEM_STATES[state].label}</Badge>
      ),
  },
  {
    header: "Order",
    place: "line",
    cell: ({ reference }) => (
      <Link to={`/admin/orders/${reference}`} className="link row-link">
        {reference}
      </Link>
    ),
  },
  { header: "Buyer", place: "end", cell: ({ username }) => username },
];

type Props = { items: ShownBatchItem[]; total: number };

/** The orders that are no longer in a batch's export. `total` includes any that are not shown. */
export function OthersTable({ items, total }: Props): ReactElement | null {
  if (items.length === 0) return null;
  const title = "Taken off the list";
  return (
    <section className="mt-6">
      <h2 className="mb-3 font-semibold">
        {total > items.length ? `${title} (the first ${items.length} of ${total})` : title}
      </h2>
      <Table label={title} columns={COLUMNS} rows={items} rowKey={(item) => item.reference} empty={null} />
    </section>
  );
}
