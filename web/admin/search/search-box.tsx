import { Form } from "@remix-run/react";
import { Search } from "lucide-react";
import type { ReactElement, Ref } from "react";
import { classNames } from "../../ui/class-names";

export const SEARCH_PATH = "/admin/search";

type Props = { inputRef?: Ref<HTMLInputElement>; text?: string; autoFocus?: boolean; className?: string };

export function SearchBox({ inputRef, text, autoFocus, className }: Props): ReactElement {
  return (
    <Form
      action={SEARCH_PATH}
      role="search"
      aria-label="Whole shop"
      className={classNames("relative", className)}
    >
      <Search size={18} className="pointer-events-none absolute inset-y-0 left-3.5 my-auto text-muted" />
      <input
        ref={inputRef}
        name="q"
        type="search"
        aria-label="Find anything"
        placeholder="Reference, number or name"
        defaultValue={text}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        // biome-ignore lint/a11y/noAutofocus: on a phone, the search icon leads here only so that the admin can type
        autoFocus={autoFocus}
        className="control pl-11 md:min-h-11"
      />
    </Form>
  );
}
