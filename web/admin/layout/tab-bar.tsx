import { Link, NavLink, useLocation } from "@remix-run/react";
import { House, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { WaitingWork } from "#domain/office/dashboard";
import { useMenu } from "../../ui/use-menu";
import { type Access, type Group, groupsFor, isAt, type Section, sectionsOf, waitingIn } from "./section";
import { MONEY, ORDERS, PEOPLE, REPORTS, SELLING, SETTINGS } from "./sections";
import { WaitingBadge } from "./waiting-badge";

type Tab = { label: string; icon: LucideIcon; groups: Group[] };

/** With Home, as many as leave each 44 px on a 320 px screen. */
const TABS: readonly Tab[] = [
  ...[ORDERS, MONEY, PEOPLE, REPORTS].map((group) => ({ ...group, groups: [group] })),
  { label: "Shop", icon: SETTINGS.icon, groups: [SELLING, SETTINGS] },
];

/** A sheet with more pages than this would not fit a small phone, so it has two columns and no descriptions. */
const MAX_DESCRIBED = 8;

const TAB =
  "group/tab flex h-14 flex-col items-center justify-center gap-0.5 text-[0.6875rem] font-semibold whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:text-accent";

/**
 * The navigation under the thumb. A tab opens a sheet of its pages, which needs no script and no request.
 * A tab with only one page is a link to it.
 */
export function TabBar({ work, access }: { work: WaitingWork; access: Access }): ReactElement {
  const tabs = TABS.map((tab) => ({ ...tab, groups: groupsFor(tab.groups, access) }));
  return (
    <nav
      aria-label="Sections"
      className="fixed inset-x-0 bottom-0 z-20 border-t border-line bg-surface xl:hidden"
    >
      <div className="mx-auto grid max-w-xl auto-cols-fr grid-flow-col">
        <NavLink to="/admin" end className={TAB}>
          <TabFace label="Home" icon={House} />
        </NavLink>
        {tabs.map((tab) => {
          const [first, second] = sectionsOf(tab.groups);
          if (second) return <TabMenu key={tab.label} tab={tab} work={work} />;
          return (
            first && (
              <NavLink key={tab.label} to={first.to} className={TAB}>
                <TabFace {...first} />
              </NavLink>
            )
          );
        })}
      </div>
    </nav>
  );
}

function TabMenu({ tab, work }: { tab: Tab; work: WaitingWork }): ReactElement {
  const menu = useMenu();
  const { pathname } = useLocation();
  const sections = sectionsOf(tab.groups);
  const current = sections.find((section) => isAt(section, pathname));
  const isCompact = sections.length > MAX_DESCRIBED;
  return (
    // Menus that share a name close each other.
    <details ref={menu} name="tab" className="group">
      {/* While open, the summary also draws the scrim, so a tap outside the sheet closes it. */}
      <summary
        aria-current={current && "true"}
        className={`${TAB} group-open:text-ink group-open:before:absolute group-open:before:inset-x-0 group-open:before:bottom-full group-open:before:h-dvh group-open:before:bg-scrim`}
      >
        <TabFace {...tab}>
          <WaitingBadge
            count={waitingIn(sections, work)}
            className="absolute -top-1 left-7 z-1 ring-2 ring-surface"
          />
        </TabFace>
      </summary>
      <div className="absolute inset-x-0 bottom-full mx-auto max-h-[calc(100dvh-6rem)] max-w-xl overflow-y-auto overscroll-contain rounded-t-2xl border-b border-line bg-surface p-2">
        {tab.groups.map(({ label, sections }) => (
          <div key={label} className={isCompact ? "grid grid-cols-2" : undefined}>
            <p className="col-span-2 px-2.5 pt-2 pb-1 text-xs font-semibold tracking-wide text-muted uppercase">
              {label}
            </p>
            {sections.map((section) => (
              <MenuLink
                key={section.to}
                section={section}
                isCurrent={section === current}
                isCompact={isCompact}
                work={work}
              />
            ))}
          </div>
        ))}
      </div>
    </details>
  );
}

function TabFace({
  label,
  icon: Icon,
  children,
}: Omit<Tab, "groups"> & { children?: ReactNode }): ReactElement {
  return (
    <>
      <span className="order-last">{label}</span>
      <span className="relative rounded-full px-3 py-1 group-open:bg-sunken group-aria-[current]/tab:bg-accent-soft">
        <Icon size={20} />
        {children}
      </span>
    </>
  );
}

type MenuLinkProps = { section: Section; isCurrent: boolean; isCompact: boolean; work: WaitingWork };

function MenuLink({ section, isCurrent, isCompact, work }: MenuLinkProps): ReactElement {
  return (
    <Link
      to={section.to}
      aria-current={isCurrent ? "page" : undefined}
      className="flex min-h-13 items-center gap-3 rounded-xl px-2.5 py-1.5 -outline-offset-2 hover:bg-sunken aria-[current]:bg-accent-soft"
    >
      <section.icon size={20} className="text-accent" />
      <span className="min-w-0 grow text-sm font-semibold">
        {section.label}{" "}
        {!isCompact && <span className="block text-xs font-normal text-muted">{section.description}</span>}
      </span>
      <WaitingBadge count={waitingIn([section], work)} className="shrink-0" />
    </Link>
  );
}
