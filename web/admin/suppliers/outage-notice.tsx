import type { ReactElement } from "react";
import type { DeliveryOverview } from "#domain/fulfilment/delivery";
import { wordReply } from "#values/replies";
import { SubmitButton } from "../../forms/form";
import { DateTime } from "../../ui/date-time";
import { Message } from "../../ui/message";
import { RawReply } from "../../ui/raw-reply";
import { ActionForm } from "./action-form";

type Props = { supplier: DeliveryOverview["suppliers"][number] };

/** Says that a supplier is down or coming back, and what the shop does next. */
export function OutageNotice({ supplier: { name, outageNotice, down } }: Props): ReactElement | null {
  if (!outageNotice) return null;
  if (!down) return <Message tone="info">{outageNotice}</Message>;
  return (
    <ActionForm actionName="retry" subject={{ supplier: name }}>
      <Message tone="danger">{outageNotice}</Message>
      <div className="flex flex-col gap-1 text-sm text-muted">
        <p>
          Down since <DateTime at={down.since} />. {wordReply(down.reply)}
        </p>
        {down.triesAt === null ? (
          <p>The shop keeps checking, and takes it back by itself.</p>
        ) : (
          <p>
            One order will try it from <DateTime at={down.triesAt} />.
          </p>
        )}
        <RawReply text={down.reply} />
      </div>
      <SubmitButton variant="secondary">Try again now</SubmitButton>
    </ActionForm>
  );
}
