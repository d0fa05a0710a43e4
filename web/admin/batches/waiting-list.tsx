import type { ReactElement } from "react";
import type { Batch, Batchable, WaitingOrders } from "#domain/fulfilment/batches";
import { maxBatchSize } from "#values/batch-layouts";
import { plural } from "#values/text";
import { Form, SubmitButton } from "../../forms/form";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { DateTime } from "../../ui/date-time";

const ROW = "flex flex-wrap items-center justify-between gap-x-4 gap-y-2 py-3 first:pt-0 last:pb-0";

/** Each network's waiting orders, ready to take, and then the batches that are still out. */
export function WaitingList({ waiting, open }: Batchable): ReactElement {
  return (
    <ul className="divide-y divide-line">
      {waiting.map((one) => (
        <WaitingRow key={one.network} {...one} />
      ))}
      {open.map((batch) => (
        <OpenRow key={batch.reference} batch={batch} />
      ))}
    </ul>
  );
}

function WaitingRow({ network, byHand, queued }: WaitingOrders): ReactElement {
  const facts = [
    byHand > 0 && `${plural(byHand, "order")} waiting`,
    queued > 0 && `${plural(queued, "order")} queued for a supplier`,
  ];
  return (
    <li className={ROW}>
      <div className="min-w-0 flex-1 basis-20">
        <p className="font-semibold">{network}</p>
        <p className="text-sm text-muted">{facts.filter(Boolean).join(", ")}</p>
      </div>
      {byHand > 0 && <TakeForm network={network} count={byHand} withQueued={false} />}
      {queued > 0 && <TakeForm network={network} count={byHand + queued} withQueued />}
    </li>
  );
}

type TakeProps = { network: string; count: number; withQueued: boolean };

function TakeForm({ network, count, withQueued }: TakeProps): ReactElement {
  const some =
    count > maxBatchSize ? `the oldest ${maxBatchSize.toLocaleString("en")}` : count.toLocaleString("en");
  return (
    <Form
      action="/admin/batches?index"
      values={{ network, withQueued: withQueued ? "yes" : undefined }}
      movesMoney
    >
      <SubmitButton size="small" variant={withQueued ? "secondary" : "primary"}>
        {`Take ${some} ${withQueued ? "with the queued" : "as a batch"}`}
        <span className="sr-only">{` (${network})`}</span>
      </SubmitButton>
    </Form>
  );
}

function OpenRow({ batch }: { batch: Batch }): ReactElement {
  return (
    <li className={ROW}>
      <div className="min-w-0 flex-1">
        <p className="font-semibold">{`${batch.network} batch of ${batch.size.toLocaleString("en")}`}</p>
        <p className="text-sm text-muted wrap-anywhere">
          {`Out with ${batch.takerName} since `}
          <DateTime at={batch.createdAt} />
        </p>
      </div>
      <ButtonLink to={`/admin/batches/${batch.reference}`} variant="soft" size="small">
        <span>
          Open<span className="max-sm:sr-only">{` ${batch.reference}`}</span>
        </span>
      </ButtonLink>
    </li>
  );
}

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
