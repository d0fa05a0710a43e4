import { NavLink, useLocation } from "@remix-run/react";
import { Ellipsis, LayoutGrid, UserRound } from "lucide-react";
import type { ReactElement } from "react";
import type { WaitingWork } from "#domain/office/dashboard";
import { useMenu } from "../../ui/use-menu";
import { type Section, sectionsFor, waitingIn } from "./sections";

const DASHBOARD: Section = { label: "Dashboard", to: "/admin", icon: LayoutGrid, description: "" };
const PROFILE: Section = { label: "Profile", to: "/admin/user-details", icon: UserRound, description: "" };

const TAB =
  "relative flex h-14 cursor-pointer items-center justify-center border-b-2 border-transparent px-0.5 text-[0.6875rem] font-semibold whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-accent max-md:flex-auto max-md:flex-col max-md:gap-0.5 md:h-12 md:gap-2 md:px-3 md:text-sm";
const ON_ICON = "max-md:absolute max-md:top-1 max-md:left-1/2 max-md:ml-1.5 max-md:px-1.5 max-md:py-0";
/** The last tab's count has no room to its right. */
const IN_CORNER = "max-md:absolute max-md:top-1 max-md:right-0 max-md:px-1.5 max-md:py-0";

/** One row, unless the font is very wide: the daily work as tabs, and every other section under "More". */
export function SectionBar({ work, isStaff }: { work: WaitingWork; isStaff: boolean }): ReactElement {
  const withTab = (kind: Section["tab"]): Section[] => sectionsFor(isStaff).filter(({ tab }) => tab === kind);
  return (
    <nav aria-label="Sections" className="border-b border-line bg-surface">
      <div className="relative mx-auto flex max-w-7xl flex-wrap min-[360px]:px-1.5">
        {[DASHBOARD, ...withTab("always"), ...withTab("wide")].map((section) => (
          <NavLink
            key={section.to}
            to={section.to}
            end={section === DASHBOARD}
            className={`${TAB} ${section.tab === "wide" ? "max-xl:hidden" : ""}`}
          >
            <section.icon size={18} />
            {section.label}
            <WaitingBadge count={waitingIn([section], work)} className={ON_ICON} />
          </NavLink>
        ))}
        <More work={work} sections={[...withTab("wide"), ...withTab(undefined), PROFILE]} />
      </div>
    </nav>
  );
}

function More({ work, sections }: { work: WaitingWork; sections: Section[] }): ReactElement {
  const menu = useMenu();
  const { pathname } = useLocation();
  const current = sections.find(({ to }) => `${pathname}/`.startsWith(`${to}/`));
  const activeClasses = current?.tab
    ? "max-xl:border-accent max-xl:text-accent"
    : "border-accent! text-accent!";
  // Sections with a "wide" tab have no waiting count, so the sum is right at every width.
  const waiting = waitingIn(sections, work);
  return (
    <details ref={menu} className="max-md:flex-auto md:relative">
      <summary className={`${TAB} min-w-11 in-open:text-ink ${current ? activeClasses : ""}`}>
        <Ellipsis size={18} />
        More
        <WaitingBadge count={waiting} className={IN_CORNER} />
      </summary>
      <div className="absolute right-2 z-10 mt-1 grid grid-cols-2 rounded-2xl border border-line bg-surface p-1.5 shadow-lg max-md:left-2 md:right-0 md:w-96">
        {sections.map((section) => (
          <NavLink
            key={section.to}
            to={section.to}
            className={`flex min-h-11 items-center gap-2.5 rounded-xl px-3 text-sm font-semibold hover:bg-sunken aria-[current]:bg-accent-soft aria-[current]:text-accent ${section.tab ? "xl:hidden" : ""}`}
          >
            <section.icon size={18} className="shrink-0" />
            {section.label}
            <WaitingBadge count={waitingIn([section], work)} className="ml-auto" />
          </NavLink>
        ))}
      </div>
    </details>
  );
}

type BadgeProps = { count: string | null; className: string };

function WaitingBadge({ count, className }: BadgeProps): ReactElement | null {
  if (!count) return null;
  return (
    <span className={`rounded-full bg-warning-soft px-2 py-0.5 text-xs text-warning ${className}`}>
      {count}
      <span className="sr-only"> waiting</span>
    </span>
  );
}
