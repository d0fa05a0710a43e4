import type { ReactElement } from "react";
import type { ChargeReview } from "#domain/fulfilment/costs";
import { costEffects, describeCostChange, pricesPath } from "#values/costs";
import { incidentKinds } from "#values/incidents";
import { plural } from "#values/text";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { Confirm } from "../../ui/confirm";
import { Message } from "../../ui/message";

type Props = { review: ChargeReview };

/** The charges that need an admin, with the steps that settle them. */
export function DifferencesCard({ review }: Props): ReactElement | null {
  const { differences, changes } = review;
  if (differences.length === 0) return null;
  const isLoss = differences.some((one) => one.isLoss);
  return (
    <Card className="mb-4 flex flex-col gap-3">
      <Message tone={isLoss ? "danger" : "warning"}>
        {incidentKinds[isLoss ? "sold_at_loss" : "cost_differs"].heading}
      </Message>
      <Differences review={review} />
      {differences.some((one) => one.isBackup) && <p className="text-sm text-muted">{costEffects.backup}</p>}
      <div className="flex flex-wrap gap-2">
        {changes.length > 0 && (
          <ButtonLink to="?confirm=costs" size="small" preventScrollReset>
            Update costs
          </ButtonLink>
        )}
        {isLoss && (
          <ButtonLink to="/admin/products" variant="soft" size="small">
            Change prices
          </ButtonLink>
        )}
        <ButtonLink to="?confirm=dismiss" variant="secondary" size="small" preventScrollReset>
          Dismiss
        </ButtonLink>
      </div>
    </Card>
  );
}

export function UpdateCostsDialog({ review: { supplier, label, changes, version } }: Props): ReactElement {
  return (
    <Confirm
      title={`Use what ${label} charged?`}
      close={pricesPath(supplier)}
      confirmLabel={`Update ${plural(changes.length, "cost")}`}
      intent="costs"
      values={{ version }}
    >
      <ul className="flex flex-col gap-2 text-sm wrap-anywhere">
        {changes.map((change) => (
          <li key={change.packageId}>
            {describeCostChange(change)}
            {change.warning && <span className="block font-medium text-warning">{change.warning}</span>}
          </li>
        ))}
      </ul>
      <p className="text-sm text-muted">{costEffects.update}</p>
    </Confirm>
  );
}

export function DismissDialog({ review }: Props): ReactElement {
  return (
    <Confirm
      title={`Dismiss ${plural(review.differences.length, "charge")}?`}
      close={pricesPath(review.supplier)}
      confirmLabel="Dismiss"
      intent="dismiss"
      values={{ version: review.version }}
    >
      <Differences review={review} />
      <p className="text-sm text-muted">{costEffects.dismiss}</p>
    </Confirm>
  );
}

function Differences({ review }: Props): ReactElement {
  return (
    <ul className="flex flex-col gap-2 text-sm wrap-anywhere">
      {review.differences.map(({ sentence }) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}
