import { useState } from "react";
import { useRootData } from "../layout/root-data";
import { useListAddress } from "./list-address";

/** What a table needs to draw its checkboxes. */
export type Selection = {
  ids: string[];
  all: boolean;
  toggle: (id: string) => void;
  toggleAll: () => void;
};

type RowSelection<Row> = Selection & {
  /** What to draw: the page, and then the ticked rows that have left it, as they were last seen. */
  rows: Row[];
  selected: Row[];
};

/**
 * The ticked rows of a table. A live update never unticks one, even by pushing it off the page. Going to
 * another page or filter unticks those that are not there, and an action that ends in a message unticks all.
 */
export function useSelection<Row>(page: readonly Row[], keyOf: (row: Row) => string): RowSelection<Row> {
  const [ticked, setTicked] = useState<readonly Row[]>([]);
  const [address, { flash }] = [useListAddress(), useRootData()];
  const current = new Map(page.map((row) => [keyOf(row), row]));

  const [seen, setSeen] = useState({ page, address, flash });
  if (page !== seen.page || address !== seen.address || flash !== seen.flash) {
    setSeen({ page, address, flash });
    const isFinished = flash && flash !== seen.flash;
    const isSameList = address === seen.address;
    setTicked(
      isFinished ? [] : ticked.flatMap((row) => current.get(keyOf(row)) ?? (isSameList ? [row] : [])),
    );
  }

  const tickedIds = new Set(ticked.map(keyOf));
  const rows = [...page, ...ticked.filter((row) => !current.has(keyOf(row)))];
  const selected = rows.filter((row) => tickedIds.has(keyOf(row)));
  const all = rows.length > 0 && selected.length === rows.length;
  return {
    rows,
    selected,
    ids: selected.map(keyOf),
    all,
    toggle: (id) => setTicked(rows.filter((row) => tickedIds.has(keyOf(row)) !== (keyOf(row) === id))),
    toggleAll: () => setTicked(all ? [] : rows),
  };
}
