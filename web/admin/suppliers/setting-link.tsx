import { Link } from "@remix-run/react";
import { ChevronRight } from "lucide-react";
import type { ReactElement } from "react";

type Props = { to: string; label: string; value?: string };

/** A line that shows a setting, and opens the dialog or page for it. */
export function SettingLink({ to, label, value }: Props): ReactElement {
  return (
    <Link
      to={to}
      preventScrollReset={to.startsWith("?")}
      className="flex min-h-11 items-center gap-2 border-t border-line py-1 text-sm"
    >
      <span className="flex-auto font-medium">{label}</span>{" "}
      <span className="text-right text-muted">{value}</span>
      <ChevronRight size={18} className="shrink-0 text-muted" />
    </Link>
  );
}
