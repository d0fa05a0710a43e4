import type { ReactElement } from "react";
import type { LotSummary } from "#domain/selling/orders";
import { LotProgress } from "../../orders/lot-progress";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { RowButton } from "../lists/list-parts";
import { MOVE_STATUSES, MOVES } from "./order-moves";

type Props = { summary: LotSummary; maxPerMove: number; canGiveBack: boolean };

/** Shown above the orders table while it is filtered to one lot. */
export function LotPanel({ summary, maxPerMove, canGiveBack }: Props): ReactElement {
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
        {canGiveBack && (
          <RowButton opens={{ move: "give_back" }} variant="soft">
            Give back list
          </RowButton>
        )}
        <ButtonLink to="/admin/orders" variant="secondary" size="small">
          All orders
        </ButtonLink>
      </div>
      {counts.waiting > maxPerMove && (
        <p className="mt-2 text-sm text-muted">{`Each step moves the next ${maxPerMove} orders.`}</p>
      )}
    </Card>
  );
}
