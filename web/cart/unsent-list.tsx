// A list that is sent after the session has ended waits in its tab while its user signs in again.
import { type ReactElement, useEffect, useRef } from "react";
import type { FormValues } from "../forms/failure";
import { useShopper } from "../layout/use-shopper";

const ITEM = "unsent-list";

/** Goes in a form that sends a list. It names the list's owner, and puts an unsent list of theirs back. */
export function UnsentList(): ReactElement {
  const { cartOwner } = useShopper();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const unsent = takeUnsentList();
    if (unsent.owner !== cartOwner) return;
    for (const name of ["list", "network"]) {
      const control = field.current?.form?.elements.namedItem(name);
      if (control) Object.assign(control, { value: unsent[name] ?? "" });
    }
  }, [cartOwner]);
  return <input ref={field} type="hidden" name="owner" value={cartOwner} />;
}

export function keepUnsentList({ owner, list, network }: FormValues): void {
  try {
    sessionStorage.setItem(ITEM, JSON.stringify({ owner, list, network }));
  } catch {
    // The browser stores nothing, so the list must be pasted again.
  }
}

function takeUnsentList(): FormValues {
  try {
    const text = sessionStorage.getItem(ITEM);
    sessionStorage.removeItem(ITEM);
    return JSON.parse(text ?? "{}");
  } catch {
    return {};
  }
}
