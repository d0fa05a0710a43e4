import { Link, useLocation } from "@remix-run/react";
import { Headset, House, type LucideIcon, ReceiptText, Store, UserRound } from "lucide-react";
import type { ReactElement } from "react";
import type { SupportEntry } from "#domain/people/shop-settings";
import { SupportLinks } from "../public-pages/support-links";
import { useMenu } from "../ui/use-menu";

const TAB =
  "group flex items-center justify-center border-transparent text-xs font-medium text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-accent max-md:h-15 max-md:flex-auto max-md:flex-col max-md:gap-0.5 md:-mb-px md:h-12 md:gap-2 md:border-b-2 md:text-sm";

/** Under the thumb on a phone, and a row of tabs beneath the top bar on a desk. */
export function BottomBar({ support, isAgent }: { support: SupportEntry[]; isAgent: boolean }): ReactElement {
  return (
    <nav
      aria-label="Main"
      className="z-20 border-line bg-surface max-md:fixed max-md:inset-x-0 max-md:bottom-0 max-md:border-t md:border-b"
    >
      <div className="mx-auto flex max-w-5xl md:gap-6 md:px-4">
        <Tab label="Home" icon={House} to="/home" covers={/^\/home\/?(buy\/|cart|$)/} />
        <Tab
          label="Transactions"
          icon={ReceiptText}
          to="/home/my-transactions"
          covers={/^\/home\/(my-transactions|orders|lots)/}
        />
        {isAgent && <Tab label="My store" icon={Store} to="/home/store" covers={/^\/home\/store/} />}
        <SupportMenu entries={support} />
        <Tab label="Profile" icon={UserRound} to="/home/user-details" covers={/^\/home\/user-details/} />
      </div>
    </nav>
  );
}

type TabLabel = { label: string; icon: LucideIcon };

function Tab({ to, covers, ...face }: TabLabel & { to: string; covers: RegExp }): ReactElement {
  const { pathname } = useLocation();
  return (
    <Link to={to} aria-current={covers.test(pathname) ? "page" : undefined} className={TAB}>
      <TabFace {...face} />
    </Link>
  );
}

/** It opens without scripts. They add closing on Escape and on a tap elsewhere. */
function SupportMenu({ entries }: { entries: SupportEntry[] }): ReactElement {
  const menu = useMenu();

  return (
    <details ref={menu} className="max-md:flex-auto md:relative">
      <summary className={`${TAB} in-open:text-accent`}>
        <TabFace label="Support" icon={Headset} />
      </summary>
      <div className="absolute z-20 w-72 rounded-2xl border border-line bg-surface p-1.5 shadow-lg max-md:right-4 max-md:bottom-17 md:top-14">
        <SupportLinks entries={entries} />
      </div>
    </details>
  );
}

function TabFace({ label, icon: Icon }: TabLabel): ReactElement {
  return (
    <>
      <span className="rounded-full max-md:px-4 max-md:py-1 max-md:group-aria-[current]:bg-accent-soft">
        <Icon size={20} />
      </span>
      {label}
    </>
  );
}
