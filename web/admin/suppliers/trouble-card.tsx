import type { ReactElement } from "react";
import type { DeliveryOverview } from "#domain/fulfilment/delivery";
import { wordReply } from "#values/replies";
import { plural } from "#values/text";
import { SubmitButton } from "../../forms/form";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { DateTime } from "../../ui/date-time";
import { Message } from "../../ui/message";
import { RawReply } from "../../ui/raw-reply";
import { ActionForm } from "./action-form";

type Supplier = DeliveryOverview["suppliers"][number];

/** Says that a supplier is down, coming back or out of funds, and what the shop does next. */
export function TroubleCard({ supplier }: { supplier: Supplier }): ReactElement | null {
  const { name, label, outageNotice, down, isOutOfFunds, waiting, unknown } = supplier;
  if (!outageNotice && !isOutOfFunds) return null;
  return (
    <Card className="mb-4 flex flex-col gap-3">
      {outageNotice && <Message tone={down ? "danger" : "info"}>{outageNotice}</Message>}
      {down && <DownFacts {...down} />}
      {isOutOfFunds && (
        <Message tone="warning">
          {label} is out of funds{waiting > 0 && `, with ${waiting} waiting`}. Sending to it resumes by itself
          once you fund it.
        </Message>
      )}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {unknown > 0 && (
          <ButtonLink to={`/admin/attention/${name}`} variant="soft" size="small">
            {plural(unknown, "unknown order")}
          </ButtonLink>
        )}
        {(down || isOutOfFunds) && (
          <ActionForm actionName="retry" subject={{ supplier: name }}>
            <SubmitButton variant="secondary" size="small">
              Try again now
            </SubmitButton>
          </ActionForm>
        )}
      </div>
    </Card>
  );
}

function DownFacts({ since, reply, triesAt }: NonNullable<Supplier["down"]>): ReactElement {
  return (
    <div className="-mb-2 text-sm text-muted wrap-anywhere">
      <p>
        Down since <DateTime at={since} />. {wordReply(reply)}{" "}
        {triesAt === null ? (
          "The shop keeps checking, and takes it back by itself."
        ) : (
          <>
            One order will try it from <DateTime at={triesAt} />.
          </>
        )}
      </p>
      <RawReply text={reply} />
    </div>
  );
}
