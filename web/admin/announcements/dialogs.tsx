import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { FailedRecipient } from "#domain/messaging/announcements";
import { maxFailuresShown } from "#values/announcements";
import { keepNotificationsDays } from "#values/notifications";
import { formatPhone } from "#values/phone";
import { rawReply, wordReply } from "#values/replies";
import { Confirm } from "../../ui/confirm";
import { CloseButton, Dialog } from "../../ui/dialog";
import { useListAddress } from "../../ui/list-address";
import { RawReply } from "../../ui/raw-reply";

export function StopDialog({ id, withdraws = false }: { id: string; withdraws?: boolean }): ReactElement {
  return (
    <Confirm
      title={withdraws ? "Take it out of the app?" : "Stop sending it?"}
      intent={withdraws ? "withdraw" : "stop"}
      values={{ id }}
      confirmLabel={withdraws ? "Take it out" : "Stop sending"}
      danger
    >
      <p>
        {withdraws ? "It leaves everyone's notifications" : "It stays in the app"}, and nobody more gets it on
        Telegram or by SMS. What has gone cannot be called back, and this cannot be undone.
      </p>
    </Confirm>
  );
}

export function FailuresDialog({ failures }: { failures: FailedRecipient[] }): ReactElement {
  const close = useListAddress();
  return (
    <Dialog title="Not reached" close={close}>
      <p className="text-sm text-muted">
        They can still read it in the app. The first {maxFailuresShown} are listed, for{" "}
        {keepNotificationsDays} days.
      </p>
      <ul className="mb-4 divide-y divide-line text-sm">
        {failures.map(({ userId, username, phone, problem }) => (
          <li key={userId} className="py-2.5 wrap-anywhere">
            <Link to={`/admin/users/${userId}`} className="link">
              {username}
            </Link>{" "}
            {formatPhone(phone)}
            <p className="text-muted">{wordReply(problem)}</p>
            <RawReply text={rawReply(problem)} />
          </li>
        ))}
      </ul>
      <CloseButton close={close} className="w-full">
        Close
      </CloseButton>
    </Dialog>
  );
}
