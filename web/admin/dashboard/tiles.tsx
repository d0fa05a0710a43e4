import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { WaitingWork } from "#domain/office/dashboard";
import { type Section, waitingIn } from "../layout/section";
import { WaitingBadge } from "../layout/waiting-badge";

const TILES = ["Products", "Orders", "Topups", "Summary", "Users", "Other Info"];

/** The six main pages, or those of them that are among `sections`. */
export function Tiles({ sections, work }: { sections: Section[]; work: WaitingWork }): ReactElement {
  const tiles = TILES.flatMap((tile) => sections.filter(({ label }) => label === tile));
  return (
    <div className="grid grid-cols-3 gap-2 md:gap-4">
      {tiles.map((section) => (
        <Link
          key={section.to}
          to={section.to}
          className="relative flex items-center gap-1.5 rounded-2xl border border-line bg-surface px-1 py-3 shadow-card transition hover:border-accent max-md:flex-col md:gap-3 md:p-4"
        >
          <span className="grid size-10 shrink-0 place-items-center rounded-xl bg-accent-soft text-accent">
            <section.icon size={20} />
          </span>
          <div className="min-w-0">
            <h2 className="font-semibold max-md:text-sm">{section.label}</h2>
            <p className="text-sm text-muted max-md:hidden">{section.description}</p>
          </div>
          <WaitingBadge count={waitingIn([section], work)} className="absolute top-2 right-2" />
        </Link>
      ))}
    </div>
  );
}
