import { Link } from "@remix-run/react";
import type { ReactElement } from "react";

const PAGES = { Prices: "/prices", Support: "/support", Privacy: "/privacy" };

/** The pages that need no account. */
export function PublicLinks(): ReactElement {
  return (
    <nav aria-label="About the shop" className="flex justify-center text-sm text-muted">
      {Object.entries(PAGES).map(([label, to]) => (
        <Link key={to} to={to} discover="none" className="p-3 underline-offset-4 hover:underline">
          {label}
        </Link>
      ))}
    </nav>
  );
}
