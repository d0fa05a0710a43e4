import { type ReactElement, useEffect } from "react";
import type { WaitNotice } from "#domain/fulfilment/delivery-times";
import { dayMs } from "#values/dates";
import { DeliveryMessage } from "../buying/delivery-message";
import { useRefresh } from "../live/use-refresh";

/** How long a paid order or list should take. Nothing announces that it has become late, so the page asks then. */
export function WaitMessages({ notices }: { notices: WaitNotice[] }): ReactElement {
  const refresh = useRefresh();
  useEffect(() => {
    const lateInMs = Math.min(...notices.flatMap((notice) => notice.lateInMs ?? []));
    const timer = lateInMs < dayMs ? setTimeout(() => refresh(), lateInMs) : undefined;
    return () => clearTimeout(timer);
  }, [notices, refresh]);
  return (
    <div className="mt-2 flex flex-col gap-2 empty:hidden">
      {notices.map((notice) => (
        <DeliveryMessage key={notice.message} notice={notice} />
      ))}
    </div>
  );
}
