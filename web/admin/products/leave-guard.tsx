import { useBeforeUnload, useBlocker, useNavigate } from "@remix-run/react";
import { type ReactElement, useCallback, useRef, useState } from "react";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";

/** Asks before unsaved edits are left behind. */
export function LeaveGuard({ isDirty }: { isDirty: boolean }): ReactElement | null {
  const navigate = useNavigate();
  // Kept in state, since the router forgets a blocked navigation at each live update.
  const [wanted, setWanted] = useState<string | null>(null);
  const agreed = useRef<string | null>(null);
  useBeforeUnload(useCallback((event) => isDirty && event.preventDefault(), [isDirty]));
  useBlocker(({ currentLocation: from, nextLocation: to }) => {
    const address = to.pathname + to.search;
    if (!isDirty || address === from.pathname + from.search || address === agreed.current) return false;
    setWanted(address);
    return true;
  });
  if (wanted === null) return null;

  const stay = (): void => setWanted(null);
  const leave = (): void => {
    agreed.current = wanted;
    setWanted(null);
    navigate(wanted);
  };
  return (
    <Dialog title="Leave without saving?" close={stay}>
      <p>Your changes have not been saved.</p>
      <div className="mt-4 flex gap-3">
        <Button variant="secondary" onClick={leave}>
          Leave
        </Button>
        <Button className="flex-1" onClick={stay}>
          Keep editing
        </Button>
      </div>
    </Dialog>
  );
}
