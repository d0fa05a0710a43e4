import { NavLink } from "@remix-run/react";
import { Bell as BellIcon } from "lucide-react";
import type { ReactElement } from "react";

export function Bell({ unread }: { unread: number }): ReactElement {
  const count = unread > 9 ? "9+" : unread;
  return (
    <NavLink
      to="/home/notifications"
      discover="none"
      aria-label={`Notifications${unread ? `, ${count} unread` : ""}`}
      className="relative grid size-11 shrink-0 place-items-center rounded-xl text-muted hover:bg-sunken aria-[current]:text-accent"
    >
      <BellIcon size={20} />
      {unread > 0 && (
        <span className="absolute top-1 left-5.5 rounded-full bg-danger px-1 text-xs font-bold text-surface">
          {count}
        </span>
      )}
    </NavLink>
  );
}
