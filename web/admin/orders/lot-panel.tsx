import type { ReactElement } from "react";
import type { LotSummary } from "#domain/selling/orders/lot";
import { LotProgress } from "../../orders/lot-progress";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { RowButton } from "../lists/list-parts";
import { MOVE_STATUSES, MOVES } from "./order-moves";

/** Heads the order list while it shows one lot. */
export function LotPanel({ summary, mostAtOnce }: { summary: LotSummary; mostAtOnce: number }): ReactElement {
  const { lot, counts } = summary;
  return (
    <Card title={`List ${lot}`} className="mb-4">
      <LotProgress summary={summary} />
      <div className="mt-4 flex flex-wrap gap-2 max-sm:*:grow">
        {MOVE_STATUSES.map((move) => (
          <RowButton
            key={move}
            opens={{ move }}
            variant={MOVES[move].variant}
            disabled={counts.waiting === 0}
          >
            {`${MOVES[move].verb} list`}
          </RowButton>
        ))}
        <ButtonLink to="/admin/orders" variant="secondary" size="small">
          All orders
        </ButtonLink>
      </div>
      {counts.waiting > mostAtOnce && (
        <p className="mt-2 text-sm text-muted">{`Each step moves the next ${mostAtOnce} orders.`}</p>
      )}
    </Card>
  );
}
