import { Link, useLocation } from "@remix-run/react";
import { ChevronLeft } from "lucide-react";
import { type MouseEvent, type ReactElement, useEffect, useState } from "react";
import { useRootData } from "../layout/root-data";

export type Back = { to: string; label: string };

/** The part of the Navigation API that lists this tab's history. Older browsers have none. */
type TabHistory = { entries(): { url: string | null }[]; currentEntry: { index: number } | null };

/** The other lists that open the same pages as a link's usual one, by the start of their path. */
const OTHER_LISTS: Record<string, Record<string, string>> = {
  "/home/my-transactions": { "/home/lots/": "List", "/home/statement": "Statement" },
  "/admin/orders": {
    "/admin/attention": "Needs attention",
    "/admin/problems": "Problems",
    "/admin/batches/": "Batch",
    "/admin/users/": "User",
    "/admin/search": "Search",
    "/admin/guest-refunds": "Owed to guests",
  },
  "/admin/payments": { "/admin/search": "Search", "/admin/guest-refunds": "Owed to guests" },
  "/admin/users": { "/admin/search": "Search" },
};

/** A page about one record, which lies on the way back to a list. */
const RECORD_PAGE = /\/(orders|payments)\/./;

/**
 * Leads back to the list that the user came from, with its search, filters and page. Where the browser shows
 * its history, the link steps back through it, which restores the scroll too.
 */
export function BackLink(usual: Back): ReactElement {
  const { pathname, key } = useLocation();
  const { referrer } = useRootData();
  const [trail, setTrail] = useState<string[]>();
  useEffect(() => setTrail(readTrail()), [key]);
  const { to, label, steps } = wayBack(usual, pathname, trail ?? (referrer ? [referrer] : []));

  function stepBack(event: MouseEvent): void {
    if (!trail || steps === 0 || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.go(-steps);
  }

  return (
    <Link
      to={to}
      onClick={stepBack}
      className="link -mt-2 -ml-1 inline-flex min-h-11 items-center gap-0.5 text-sm"
    >
      <ChevronLeft size={18} />
      {label}
    </Link>
  );
}

/** The addresses before this one, the latest first. */
function readTrail(): string[] | undefined {
  const { navigation } = window as { navigation?: TabHistory };
  if (!navigation?.currentEntry) return undefined;
  const earlier = navigation.entries().slice(0, navigation.currentEntry.index);
  return earlier.map(({ url }) => url?.slice(location.origin.length) ?? "").reverse();
}

function wayBack(usual: Back, here: string, trail: string[]): Back & { steps: number } {
  const paths = trail.map((address) => address.replace(/[?#].*/, ""));
  const place = paths.findIndex((path) => path !== here && !RECORD_PAGE.test(path));
  const [to = "", path = ""] = [trail[place], paths[place]];
  const others = Object.entries(OTHER_LISTS[usual.to] ?? {});
  const label = path === usual.to ? usual.label : others.find(([start]) => path.startsWith(start))?.[1];
  return label ? { to, label, steps: place + 1 } : { ...usual, steps: 0 };
}
