import { type RefObject, useEffect, useState } from "react";

/**
 * Brings each new `refusal` of a form into view. Gives true when the form has drawn it nowhere, because
 * the field at fault is not on the screen, and must then show it at its top.
 */
export function useShowRefusal(form: RefObject<HTMLFormElement>, refusal: unknown): boolean {
  const [unplaced, setUnplaced] = useState<unknown>(null);
  const isUnplaced = refusal !== null && unplaced === refusal;
  // It runs again once the form has drawn it there.
  useEffect(() => {
    if (refusal === null || !form.current) return;
    const shown = form.current.querySelector<HTMLElement>("[data-refusal], [aria-invalid=true]");
    shown?.closest("details")?.setAttribute("open", "");
    if (!shown?.offsetParent) return setUnplaced(refusal);
    if (shown.matches("[aria-invalid]")) shown.focus({ preventScroll: true });
    shown.scrollIntoView({ block: "nearest" });
  }, [form, refusal, isUnplaced]);
  return isUnplaced;
}
