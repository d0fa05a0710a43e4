import { NavLink, Outlet } from "@remix-run/react";
import type { ReactElement } from "react";

const TABS = [
  { label: "Store", to: "/home/store" },
  { label: "Prices", to: "/home/store/prices" },
  { label: "Sales", to: "/home/store/sales" },
  { label: "Earnings", to: "/home/store/earnings" },
];

/** It loads nothing and turns nobody away: a former agent must still reach her earnings. Each tab has its own guard. */
export default function MyStore(): ReactElement {
  return (
    <>
      <nav aria-label="My store" className="mb-4 flex border-b border-line">
        {TABS.map(({ label, to }) => (
          <NavLink
            key={to}
            to={to}
            end={to === "/home/store"}
            className="flex min-h-11 items-center justify-center border-b-2 border-transparent px-3 text-sm font-semibold text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-accent max-md:flex-auto"
          >
            {label}
          </NavLink>
        ))}
      </nav>
      <Outlet />
    </>
  );
}
