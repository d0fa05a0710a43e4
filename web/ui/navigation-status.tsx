import { useNavigation } from "@remix-run/react";
import { WifiOff } from "lucide-react";
import { type ReactElement, useSyncExternalStore } from "react";
import { connection } from "../remix-internals/connection";

/** The progress bar of a navigation, and the notice that it is waiting for the network. */
export function NavigationStatus(): ReactElement {
  const { location } = useNavigation();
  return (
    <div className="pointer-events-none fixed inset-x-0 top-0 z-50">
      {location && <div aria-hidden className="h-0.75 origin-left animate-progress bg-accent" />}
      <ConnectionNotice className="mx-auto mt-16 w-fit shadow-lg [body:has([aria-modal])_&]:hidden" />
    </div>
  );
}

/** A dialog hides the page from screen readers, so it shows a notice of its own. */
export function ConnectionNotice({ className }: { className: string }): ReactElement | null {
  const lost = useSyncExternalStore(connection.subscribe, connection.isLost, () => false);
  if (!lost) return null;
  return (
    <p
      role="alert"
      className={`flex items-center gap-2 rounded-xl bg-ink px-4 py-2.5 text-sm font-medium text-page ${className}`}
    >
      <WifiOff size={18} />
      No connection. Trying again…
    </p>
  );
}
