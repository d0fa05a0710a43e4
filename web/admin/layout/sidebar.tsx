import { Link, NavLink, useLocation } from "@remix-run/react";
import { ChevronDown, House } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import type { WaitingWork } from "#domain/office/dashboard";
import { type Access, type Group, groupsFor, isAt, tasksOf, waitingIn } from "./section";
import { GROUPS } from "./sections";
import { WaitingBadge } from "./waiting-badge";

const ITEM =
  "flex min-h-9 items-center gap-2.5 rounded-lg px-2.5 text-sm font-medium -outline-offset-2 hover:bg-sunken aria-[current]:bg-accent-soft aria-[current]:text-accent pointer-coarse:min-h-11";

/** The navigation at a desk. It starts at 1280 px, since the widest table needs all of a narrower screen. */
export function Sidebar({ work, access }: { work: WaitingWork; access: Access }): ReactElement {
  const nav = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  useEffect(() => {
    const list = nav.current;
    if (!list) return;
    // It reports once at first, and again when a window is widened enough to show the sidebar.
    const observer = new ResizeObserver(() => revealCurrent(list));
    // The border box, since a scrollbar that comes as a group is opened must not move the list.
    observer.observe(list, { box: "border-box" });
    return () => observer.disconnect();
  }, [pathname]);
  return (
    <nav
      ref={nav}
      aria-label="Sections"
      className="sticky top-[calc(4rem+1px)] h-[calc(100dvh-4rem-1px)] w-56 shrink-0 overflow-y-auto border-r border-line bg-surface p-2.5 max-xl:hidden"
    >
      <NavLink to="/admin" end className={ITEM}>
        <House size={18} />
        Home
      </NavLink>
      {groupsFor(GROUPS, access).map((group) => (
        <SidebarGroup key={group.label} group={group} work={work} />
      ))}
    </nav>
  );
}

/** `scrollIntoView` would also move where the Tab key starts from. */
function revealCurrent(list: HTMLElement): void {
  const current = list.querySelector<HTMLElement>("[aria-current]");
  if (!current) return;
  const below = current.offsetTop + 2 * current.offsetHeight - list.clientHeight;
  if (below > list.scrollTop) list.scrollTop = below;
}

/** A group where work can wait starts open. Any other opens when it holds the current page. */
function SidebarGroup({ group, work }: { group: Group; work: WaitingWork }): ReactElement {
  const { pathname } = useLocation();
  const { label, sections } = group;
  const current = sections.find((section) => isAt(section, pathname));
  return (
    <details open={current !== undefined || tasksOf(sections).length > 0} className="group mt-1.5">
      <summary className="flex min-h-9 items-center gap-2 rounded-lg px-2.5 text-xs font-semibold tracking-wide text-muted uppercase -outline-offset-2 hover:bg-sunken pointer-coarse:min-h-11">
        <span className="grow">{label}</span>
        <WaitingBadge count={waitingIn(sections, work)} className="group-open:hidden" />
        <ChevronDown size={16} className="not-group-open:-rotate-90" />
      </summary>
      {sections.map((section) => (
        <Link
          key={section.to}
          to={section.to}
          title={section.description}
          aria-current={section === current ? "page" : undefined}
          className={ITEM}
        >
          <section.icon size={18} />
          {section.label}
          <WaitingBadge count={waitingIn([section], work)} className="ml-auto" />
        </Link>
      ))}
    </details>
  );
}
