import { useRouteLoaderData } from "@remix-run/react";
import { ChevronDown, Megaphone } from "lucide-react";
import type { ReactElement } from "react";

/** The admin's notice. It takes one line until it is opened, so that the products stay in view. */
export function Notice(): ReactElement | null {
  const notice = useRouteLoaderData<{ notice: string }>("routes/home")?.notice;
  if (!notice) return null;
  return (
    <details className="group mb-3 rounded-xl bg-warning-soft text-sm text-warning">
      <summary className="flex min-h-11 items-center gap-2.5 rounded-xl px-3.5 font-medium">
        <Megaphone size={18} />
        <span className="flex-1 font-bold not-group-open:sr-only">PLEASE NOTE</span>
        <span className="flex-1 truncate group-open:hidden">{notice}</span>
        <ChevronDown size={18} className="group-open:rotate-180" />
      </summary>
      <p className="px-3.5 pb-3 whitespace-pre-line">{notice}</p>
    </details>
  );
}
