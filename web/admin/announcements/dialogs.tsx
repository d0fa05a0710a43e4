import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { FailedRecipient } from "#domain/messaging/announcements";
import { keepNotificationsDays } from "#values/notifications";
import { formatPhone } from "#values/phone";
import { Confirm } from "../../ui/confirm";
import { CloseButton, Dialog } from "../../ui/dialog";
import { useListAddress } from "../../ui/list-address";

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
    <Dialog title="The first who were not reached" close={close}>
      <p className="text-sm text-muted">
        They can still read it in the app. This list is kept for {keepNotificationsDays} days.
      </p>
      <ul className="mb-4 divide-y divide-line text-sm">
        {failures.map(({ userId, username, phone, problem }) => (
          <li key={userId} className="py-2.5 wrap-anywhere">
            <Link to={`/admin/users/${userId}`} className="link">
              {username}
            </Link>{" "}
            {formatPhone(phone)}
            <p className="text-muted">{problem}</p>
          </li>
        ))}
      </ul>
      <CloseButton close={close} className="w-full">
        Close
      </CloseButton>
    </Dialog>
  );
}
