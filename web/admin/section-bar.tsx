import { NavLink, useLocation } from "@remix-run/react";
import { LayoutGrid, UserRound } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import type { WaitingWork } from "#domain/dashboard/waiting-work";
import { SECTIONS, type Section, waitingIn } from "./sections";

const DASHBOARD: Section = { label: "Dashboard", to: "/admin", icon: LayoutGrid, description: "" };
const PROFILE: Section = { label: "Profile", to: "/admin/user-details", icon: UserRound, description: "" };

/** A row of tabs that slides sideways on a phone, and wraps on a desk. */
export function SectionBar({ work }: { work: WaitingWork }): ReactElement {
  const bar = useRef<HTMLDivElement>(null);
  const { pathname } = useLocation();
  useEffect(() => {
    const tab = bar.current?.querySelector<HTMLElement>("[aria-current]");
    if (tab)
      bar.current?.scrollTo({ left: tab.offsetLeft - (bar.current.clientWidth - tab.clientWidth) / 2 });
  }, [pathname]);

  return (
    <nav aria-label="Sections" className="border-b border-line bg-surface">
      <div ref={bar} className="relative mx-auto flex max-w-7xl overflow-x-auto px-1.5 lg:flex-wrap">
        {[DASHBOARD, ...SECTIONS, PROFILE].map((section) => {
          const waiting = waitingIn(section, work);
          return (
            <NavLink
              key={section.to}
              to={section.to}
              end={section === DASHBOARD}
              className="flex h-12 shrink-0 items-center gap-2 border-b-2 border-transparent px-2.5 text-sm font-semibold text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-accent sm:px-3"
            >
              <section.icon size={18} className="max-sm:hidden" />
              {section.label}
              {waiting && (
                <span className="rounded-full bg-warning-soft px-2 py-0.5 text-xs text-warning">
                  {waiting}
                  <span className="sr-only"> waiting</span>
                </span>
              )}
            </NavLink>
          );
        })}
      </div>
    </nav>
  );
}
