import { useRouteLoaderData } from "@remix-run/react";
import { ChevronDown, Megaphone } from "lucide-react";
import type { ReactElement } from "react";
import type { LinkedText } from "#values/linked-text";
import { Linked } from "../ui/linked";

/** The admin's notice. It takes one line until it is opened, so that the products stay in view. */
export function Notice(): ReactElement | null {
  const notice = useRouteLoaderData<{ notice: LinkedText }>("routes/home")?.notice;
  if (!notice?.length) return null;
  return (
    <details className="group mb-3 rounded-xl bg-warning-soft text-sm text-warning">
      <summary className="flex min-h-11 items-center gap-2.5 rounded-xl px-3.5 font-medium">
        <Megaphone size={18} />
        <span className="flex-1 font-bold not-group-open:sr-only">PLEASE NOTE</span>
        <span className="flex-1 truncate group-open:hidden">
          {notice.map((piece) => (typeof piece === "string" ? piece : piece.text))}
        </span>
        <ChevronDown size={18} className="group-open:rotate-180" />
      </summary>
      <p className="px-3.5 pb-3 whitespace-pre-line wrap-anywhere">
        <Linked text={notice} />
      </p>
    </details>
  );
}
