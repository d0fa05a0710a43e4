import type { ReactElement } from "react";
import type { Batchable } from "#domain/fulfilment/batches";
import { Card } from "../../ui/card";
import { WaitingList } from "./waiting-list";

/** Leaves out the orders queued for a supplier, since they need nothing from an admin. */
export function BatchesCard({ waiting, open }: Batchable): ReactElement | null {
  const byHand = waiting.filter((one) => one.byHand > 0).map((one) => ({ ...one, queued: 0 }));
  if (byHand.length + open.length === 0) return null;
  return (
    <Card title="Deliver by hand" className="mb-4">
      <WaitingList waiting={byHand} open={open} />
    </Card>
  );
}
