import { Form, useSearchParams, useSubmit } from "@remix-run/react";
import { ChevronLeft, ChevronRight, Search, SlidersHorizontal } from "lucide-react";
import { type ReactElement, type ReactNode, useCallback, useEffect, useRef } from "react";
import type { Page } from "#values/page";
import { Button, ButtonLink } from "./button";
import { Field, Select } from "./field";
import { pageSize } from "./list-address";

/** Long enough that a word typed on a phone makes one request. */
const TYPING_PAUSE_MS = 350;

type Props = {
  searchLabel?: string;
  placeholder?: string;
  sizes: readonly number[];

  /** More filters: fields whose names are their parameters in the address. */
  children?: ReactNode;
};

/** Search (`q`), page size (`size`) and filters, kept in the address. A change goes back to the first page. */
export function ListControls({ searchLabel = "Search", placeholder, sizes, children }: Props): ReactElement {
  const form = useRef<HTMLFormElement>(null);
  const timer = useRef<number>();
  const [params] = useSearchParams();
  const size = pageSize(params, sizes);
  const submit = useSubmit();

  const cancelSearch = useCallback(() => {
    clearTimeout(timer.current);
    timer.current = undefined;
  }, []);
  const searchAfter = useCallback(
    (ms: number) => {
      cancelSearch();
      timer.current = window.setTimeout(() => {
        timer.current = undefined;
        submit(form.current, { replace: true, preventScrollReset: true });
      }, ms);
    },
    [cancelSearch, submit],
  );

  // What was typed or chosen before scripts arrived raised no event here.
  useEffect(() => {
    if (form.current && isEdited(form.current)) searchAfter(TYPING_PAUSE_MS);
    return cancelSearch;
  }, [searchAfter, cancelSearch]);
  // Follows Back and links, but leaves alone the field that is being typed in, and a search that has yet to go.
  useEffect(() => {
    if (timer.current !== undefined) return;
    for (const field of form.current?.elements ?? []) {
      if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement)) continue;
      if (field.name) show(field, field.name === "size" ? String(size) : params.get(field.name));
    }
  }, [params, size]);

  const sizeChoice = (
    <Select
      name="size"
      label="Rows per page"
      hideLabel
      defaultValue={size}
      className={children ? "max-sm:grow max-sm:basis-32" : undefined}
      options={sizes.map((rows) => [String(rows), `${rows} rows`])}
    />
  );
  return (
    <Form
      ref={form}
      role="search"
      replace
      preventScrollReset
      className="mb-3 flex flex-wrap items-end gap-2"
      // On Back a browser would otherwise refill the fields, which would pass for a new search.
      autoComplete="off"
      onSubmit={cancelSearch}
      onChange={({ target }) => {
        if ("name" in target && target.name)
          searchAfter(target instanceof HTMLInputElement ? TYPING_PAUSE_MS : 0);
      }}
    >
      <Field
        name="q"
        type="search"
        label={searchLabel}
        hideLabel
        placeholder={placeholder ?? searchLabel}
        prefix={<Search size={18} />}
        defaultValue={params.get("q") ?? ""}
        className="grow basis-36 sm:basis-56"
      />
      {children ? (
        <Folded>
          {sizeChoice}
          {children}
        </Folded>
      ) : (
        sizeChoice
      )}
      <noscript>
        <Button type="submit" variant="secondary">
          Apply
        </Button>
      </noscript>
    </Form>
  );
}

/**
 * On a phone, the filters that are not in use wait behind a button. It is a checkbox, so it needs no script.
 * A filter says that it is in use by the class `in-use`.
 */
function Folded({ children }: { children: ReactNode }): ReactElement {
  return (
    <>
      <label className="peer relative grid size-12 place-items-center rounded-xl border border-edge bg-surface has-checked:bg-accent-soft has-checked:text-accent sm:hidden">
        <input
          type="checkbox"
          aria-label="Filters"
          className="absolute inset-0 size-full cursor-pointer appearance-none rounded-xl"
        />
        <SlidersHorizontal size={18} />
      </label>
      <div className="flex basis-full flex-wrap items-end gap-2 max-sm:not-peer-has-checked:not-has-[.in-use]:hidden max-sm:not-peer-has-checked:*:not-[.in-use]:hidden sm:contents">
        {children}
      </div>
    </>
  );
}

/** Whether any field differs from how it was drawn. */
function isEdited(form: HTMLFormElement): boolean {
  const drawn = form.cloneNode(true) as HTMLFormElement;
  drawn.reset();
  return JSON.stringify([...new FormData(form)]) !== JSON.stringify([...new FormData(drawn)]);
}

/** Makes a field say what the address says. With no parameter it is empty, or at its first choice. */
function show(field: HTMLInputElement | HTMLSelectElement, value: string | null): void {
  if (field instanceof HTMLSelectElement) {
    field.value = value ?? "";
    if (field.selectedIndex < 0) field.selectedIndex = 0;
  } else if (field.type !== "hidden" && field !== document.activeElement) {
    field.value = value ?? "";
  }
}

/** Prev and Next. They put `cursor` in the address and keep the rest of it. */
export function Pager({ page }: { page: Page<unknown> }): ReactElement | null {
  if (page.rows.length === 0 && page.previous === null) return null;
  return (
    <nav aria-label="Pages" className="mt-4 flex justify-between gap-2 sm:justify-end">
      <PageLink cursor={page.previous}>
        <ChevronLeft size={16} />
        Prev
      </PageLink>
      <PageLink cursor={page.next}>
        Next
        <ChevronRight size={16} />
      </PageLink>
    </nav>
  );
}

function PageLink({ cursor, children }: { cursor: string | null; children: ReactNode }): ReactElement {
  const [current] = useSearchParams();
  if (cursor === null) {
    return (
      <Button variant="secondary" size="small" disabled>
        {children}
      </Button>
    );
  }
  const params = new URLSearchParams(current);
  params.set("cursor", cursor);
  return (
    <ButtonLink to={`?${params}`} variant="secondary" size="small">
      {children}
    </ButtonLink>
  );
}
