import { Link, useLocation } from "@remix-run/react";
import { House, ReceiptText } from "lucide-react";
import type { ReactElement } from "react";

const ENTRIES = [
  { label: "Home", icon: House, to: "/home", covers: /^\/home\/?(buy\/|$)/ },
  {
    label: "Transactions",
    icon: ReceiptText,
    to: "/home/my-transactions",
    covers: /^\/home\/(my-transactions|orders)/,
  },
];

/** Under the thumb on a phone, and a row of tabs beneath the top bar on a desk. */
export function BottomBar(): ReactElement {
  const { pathname } = useLocation();
  return (
    <nav
      aria-label="Main"
      className="z-20 border-line bg-surface max-md:fixed max-md:inset-x-0 max-md:bottom-0 max-md:border-t md:border-b"
    >
      <div className="mx-auto flex max-w-5xl md:gap-6 md:px-4">
        {ENTRIES.map(({ label, icon: Icon, to, covers }) => (
          <Link
            key={to}
            to={to}
            aria-current={covers.test(pathname) ? "page" : undefined}
            className="group flex items-center justify-center border-transparent text-xs font-semibold text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-accent max-md:h-15 max-md:flex-1 max-md:flex-col max-md:gap-0.5 md:-mb-px md:h-12 md:gap-2 md:border-b-2 md:text-sm"
          >
            <span className="rounded-full max-md:px-5 max-md:py-1 max-md:group-aria-[current]:bg-accent-soft">
              <Icon size={20} />
            </span>
            {label}
          </Link>
        ))}
      </div>
    </nav>
  );
}
