import { Link, useLoaderData } from "@remix-run/react";
import { Layers } from "lucide-react";
import type { ReactElement } from "react";
import { z } from "zod";
import { type Batch, listBatches, takeBatch } from "#domain/fulfilment/batches";
import { dataNetworks } from "#values/networks";
import { plural } from "#values/text";
import { WaitingList } from "../admin/batches/waiting-list";
import { readListQuery } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forStaff } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { Card } from "../ui/card";
import { DateTime } from "../ui/date-time";
import { NoRecords } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { Badge, StatusBadge } from "../ui/status-badge";
import { type Column, PagedTable } from "../ui/table";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Batches");
export const handle: LiveHandle = { live: ["batchesUpdated", "ordersUpdated"] };

export const loader = forStaff.loader(async ({ shop, admin, url }) =>
  valueOrErrorPage(await listBatches(shop, admin, readListQuery(url, []))),
);

const takeSchema = z.object({
  network: z.enum(dataNetworks),
  withQueued: z.stringbool().optional(),
  idempotencyKey: z.string(),
});

export const action = forStaff.action(takeSchema, async ({ shop, admin, input, finish }) => {
  const taken = await takeBatch(shop, admin, input);
  // The form disappears once its orders are taken, so it cannot show the refusal itself.
  if (!taken.ok) return finish("/admin/batches", { tone: "warning", text: taken.message });
  const { reference, size } = taken.value;
  return finish(`/admin/batches/${reference}`, `You took ${plural(size, "order")}.`);
});

const COLUMNS: Column<Batch>[] = [
  {
    header: "Batch",
    place: "title",
    cell: ({ reference }) => (
      <Link to={`/admin/batches/${reference}`} className="link row-link">
        {reference}
      </Link>
    ),
  },
  { header: "Network", place: "line", cell: (batch) => batch.network },
  {
    header: "Orders",
    place: "end",
    isLabelled: true,
    cell: (batch) => `${batch.size.toLocaleString("en")}${batch.redeliveryOf ? " (redelivery)" : ""}`,
  },
  { header: "Taken by", place: "line", cell: (batch) => batch.takerName },
  { header: "Taken", place: "end", cell: (batch) => <DateTime at={batch.createdAt} /> },
  {
    header: "Status",
    place: "corner",
    cell: ({ isReleased, closedAt }) =>
      isReleased ? (
        <Badge tone="neutral">Released</Badge>
      ) : (
        <StatusBadge status={closedAt === null ? "processing" : "completed"} />
      ),
  },
];

export default function Batches(): ReactElement {
  const { waiting, open, page } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader
        title="Batches"
        description="Taking a batch marks its orders processing, and nobody else can then deliver them."
      />
      <Card title="Deliver by hand" className="mb-4">
        {waiting.length + open.length > 0 ? (
          <WaitingList waiting={waiting} open={open} />
        ) : (
          <p className="text-sm text-muted">No bundles are waiting.</p>
        )}
      </Card>
      <PagedTable label="Batches" columns={COLUMNS} page={page}>
        <NoRecords icon={Layers}>Take a network's waiting orders to make the first batch.</NoRecords>
      </PagedTable>
    </>
  );
}
