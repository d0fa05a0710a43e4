import { useState } from "react";

export type Selection = {
  ids: string[];
  all: boolean;
  toggle: (id: string) => void;
  toggleAll: () => void;
  clear: () => void;
};

/** The ticked rows of a table. A row that has left the page is never among them. */
export function useSelection(rowIds: readonly (string | number)[]): Selection {
  const [ticked, setTicked] = useState<string[]>([]);
  const shown = rowIds.map(String);
  const ids = shown.filter((id) => ticked.includes(id));
  const all = shown.length > 0 && ids.length === shown.length;
  return {
    ids,
    all,
    toggle: (id) => setTicked(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]),
    toggleAll: () => setTicked(all ? [] : shown),
    clear: () => setTicked([]),
  };
}
