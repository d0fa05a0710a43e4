import type { ReactElement } from "react";
import type { Finding } from "#domain/fulfilment/delivery";
import type { Skipped } from "#values/result";
import { plural } from "#values/text";
import { Confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { useListAddress } from "../../ui/list-address";
import { Message } from "../../ui/message";
import { SkippedList } from "../lists/skipped-list";
import { FINDINGS } from "./findings";

type Props = { supplier: string; finding: Finding; versions: string[]; skipped: Skipped[] };

export function FindingDialog({ supplier, finding, versions, skipped }: Props): ReactElement {
  const close = useListAddress();
  const skips = skipped.length > 0 && <SkippedList skipped={skipped} noun="order" />;
  if (versions.length === 0) {
    return (
      <Dialog title="Nothing to record" close={close}>
        {skips || <p className="text-sm text-muted">Tick the orders that this answer is about.</p>}
      </Dialog>
    );
  }
  const { verb, warning } = FINDINGS[finding];
  const some = plural(versions.length, "order");
  const isDelivered = finding === "delivered";
  return (
    <Confirm
      title={`${some} ${isDelivered ? "delivered" : "not bought"}?`}
      confirmLabel={finding === "send_again" ? `${verb} ${versions.length} again` : `${verb} ${some}`}
      intent="record"
      values={{ finding, attempt: versions }}
      danger={!isDelivered}
      movesMoney
    >
      <Message tone={isDelivered ? "info" : "warning"}>
        {`Say so only when ${supplier} has confirmed it. ${warning}`}
      </Message>
      {skips}
    </Confirm>
  );
}
