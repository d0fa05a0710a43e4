import { type RefObject, useEffect, useRef } from "react";

/** For a `<details>` menu, which opens without scripts. With them, a click or Escape closes it. */
export function useMenu(): RefObject<HTMLDetailsElement> {
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const summary = menu.current?.querySelector("summary");
    function close(event: MouseEvent | KeyboardEvent): void {
      if (!menu.current?.open) return;
      if ("key" in event ? event.key !== "Escape" : summary?.contains(event.target as Node)) return;
      if ("key" in event) summary?.focus();
      menu.current.open = false;
    }
    document.addEventListener("click", close);
    document.addEventListener("keydown", close);
    return () => {
      document.removeEventListener("click", close);
      document.removeEventListener("keydown", close);
    };
  }, []);
  return menu;
}
