import { useLocation } from "@remix-run/react";
import { Search } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { ButtonLink } from "../../ui/button";
import { SEARCH_PATH, SearchBox } from "./search-box";

/** The top bar's search: a box that `/` focuses, or on a phone an icon that leads to one. */
export function BarSearch(): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const { pathname, search } = useLocation();
  const text = pathname === SEARCH_PATH ? (new URLSearchParams(search).get("q") ?? "") : "";

  useEffect(() => {
    function focus(event: KeyboardEvent): void {
      if (event.key !== "/" || event.ctrlKey || event.metaKey || event.altKey) return;
      if (document.querySelector("[aria-modal], :is(input:not([type=checkbox]), textarea, select):focus"))
        return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    }
    document.addEventListener("keydown", focus);
    return () => document.removeEventListener("keydown", focus);
  }, []);

  return (
    <>
      <SearchBox
        key={pathname + text}
        inputRef={input}
        text={text}
        className="mx-4 w-full max-w-md max-md:hidden"
      />
      <ButtonLink to={SEARCH_PATH} variant="quiet" size="icon" aria-label="Find" className="md:hidden">
        <Search size={20} />
      </ButtonLink>
    </>
  );
}
