import type { ReactElement } from "react";
import type { DeclinePreview } from "#domain/money/top-ups";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import { Confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { Fact, Facts } from "../../ui/facts";
import { Field } from "../../ui/field";
import { useListAddress } from "../../ui/list-address";
import { SkippedList } from "../lists/skipped-list";

/** Confirms declining many top-ups. It names each, so that a request made meanwhile is not among them. */
export function BulkDeclineDialog(preview: DeclinePreview): ReactElement {
  const { references, totalPesewas, usernames, skipped } = preview;
  const close = useListAddress();
  const skippedNote = skipped.length > 0 && <SkippedList skipped={skipped} noun="top-up" />;
  if (references.length === 0) {
    return (
      <Dialog title="Nothing to decline" close={close}>
        {skippedNote || <p className="text-sm text-muted">None of this user's top-ups is pending.</p>}
      </Dialog>
    );
  }
  const what = plural(references.length, "top-up");
  return (
    <Confirm
      title={`Decline ${what}?`}
      confirmLabel={`Decline ${what}`}
      danger
      intent="decline"
      values={{ topUp: references }}
      fields={["reason"]}
      movesMoney
    >
      <Facts boxed>
        {usernames.length === 1 ? (
          <Fact label="User">{usernames[0]}</Fact>
        ) : (
          <Fact label="Users">{usernames.length}</Fact>
        )}
        <Fact label="Asked for">{formatCedis(totalPesewas)}</Fact>
      </Facts>
      {skippedNote}
      <p className="text-sm text-muted">
        Nothing is credited, and each user gets one message. This is final.
      </p>
      <Field name="reason" label="Reason" hint="Optional. Each user sees it." autoComplete="off" />
    </Confirm>
  );
}
