import { Search } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { parsePhone } from "#values/phone";
import type { Suggestion } from "../../routes/admin.user-search";
import { Field } from "../../ui/field";
import { Money } from "../../ui/money";

const TYPING_PAUSE_MS = 200;

/** A field named `user` that takes a username or a phone number, and suggests users as it is typed in. */
export function UserField({ defaultValue }: { defaultValue?: string | undefined }): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const [typed, setTyped] = useState("");
  const [found, setFound] = useState<Suggestion[]>([]);
  // Plain `fetch`: a Remix fetcher that overlaps a navigation can lose its route and show "not found".
  useEffect(() => {
    if (typed === "") return;
    const stop = new AbortController();
    const timer = setTimeout(() => {
      fetch(`/admin/user-search?${new URLSearchParams({ q: typed })}`, { signal: stop.signal })
        .then((response) => (response.ok ? response.json<Suggestion[]>() : []))
        .then(setFound, () => "The field works without suggestions.");
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [typed]);

  function choose({ username, phone }: { username: string; phone: string }): void {
    const input = box.current?.querySelector("input");
    if (!input) return;
    // A username that reads as a number would find that number's owner.
    input.value = parsePhone(username).ok ? phone : username;
    input.focus();
    setTyped("");
  }

  const suggestions = typed === "" ? [] : found;
  return (
    <div ref={box} className="group relative">
      <Field
        name="user"
        label="User"
        defaultValue={defaultValue}
        placeholder="Username or phone number"
        prefix={<Search size={18} />}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        onChange={({ target }) => setTyped(target.value.trim())}
        onKeyDown={({ key }) => (key === "Escape" || key === "Enter") && setTyped("")}
      />
      {suggestions.length > 0 && (
        <ul
          aria-label="Matching users"
          className="absolute inset-x-0 z-10 mt-1 hidden divide-y divide-line overflow-hidden rounded-xl border border-edge bg-surface shadow-lg group-focus-within:block"
        >
          {suggestions.map((user) => (
            <li key={user.phone}>
              <button
                type="button"
                className="flex min-h-12 w-full items-center justify-between gap-3 px-3.5 py-1.5 text-left text-sm -outline-offset-2 hover:bg-sunken"
                // Safari gives a tapped button no focus, which would hide the list before the click.
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => choose(user)}
              >
                <span className="min-w-0">
                  <span className="block truncate font-semibold">{user.username}</span>
                  <span className="text-xs text-muted">{user.phone}</span>
                </span>
                <Money pesewas={user.balancePesewas} />
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
