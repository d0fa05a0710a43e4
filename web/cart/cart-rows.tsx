import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import { groupBy } from "#values/group-by";
import { formatPhone } from "#values/phone";
import { plural } from "#values/text";
import type { ShelfProduct } from "../buying/product-card";
import { Button } from "../ui/button";
import { Money } from "../ui/money";
import { useHydrated } from "../ui/use-hydrated";
import { type Decide, DecideOne, DecideTogether, priceIfKept } from "./asked-rows";
import type { ViewRow } from "./cart-view";
import { RowEditor } from "./row-editor";
import type { CartRow } from "./stored-cart";

type Props = {
  rows: ViewRow[];
  products: ShelfProduct[];
  busy: boolean;
  /** The row whose editor was opened. A faulty row always has its own. */
  editing: ViewRow | null;
  onEdit: (row: ViewRow | null) => void;
  onChange: (rows: CartRow[]) => void;
};
type Entry = { id: string; row: ViewRow };

/** Faulty rows first, each open for fixing, then doubtful rows, then the rows with a warning, then the rest. */
export function CartRows({ rows, products, busy, editing, onEdit, onChange }: Props): ReactElement {
  const hydrated = useHydrated();
  const { faulty, asked, ready } = useMemo(() => sortRows(rows, products), [rows, products]);

  const decide: Decide = (some, choice) => {
    const chosen = new Set(some);
    const kept = (row: ViewRow): CartRow[] => (choice === "Keep" ? [{ ...row, doubt: undefined }] : []);
    onChange(rows.flatMap((row) => (chosen.has(row) ? kept(row) : [row])));
  };

  function editorOf(row: ViewRow): ReactNode {
    function replace(edited: CartRow | null): void {
      onChange(rows.flatMap((other): CartRow[] => (other !== row ? [other] : edited ? [edited] : [])));
    }
    return hydrated && <RowEditor row={row} products={products} busy={busy} onChange={replace} />;
  }

  function summaryOf(row: ViewRow): ReactNode {
    return (
      <>
        <div className="flex items-center gap-2">
          <p className="flex-1 font-semibold">
            <span className="whitespace-nowrap">{formatPhone(row.receiver ?? "")}</span>
            <span className="block text-sm wrap-anywhere">{row.customer}</span>
          </p>
          <p className="text-right text-sm">
            {`${row.network} ${row.offer} `}
            <Money
              pesewas={row.pricePesewas ?? priceIfKept(row, products) ?? 0}
              className="block font-semibold"
            />
          </p>
          {hydrated && (
            <button
              type="button"
              className="link -my-1 -mr-2.5 size-11 shrink-0 text-sm"
              aria-label={`${row === editing ? "Close" : "Edit"} ${row.receiver}`}
              aria-expanded={row === editing}
              onClick={() => onEdit(row === editing ? null : row)}
            >
              {row === editing ? "Close" : "Edit"}
            </button>
          )}
        </div>
        <Source row={row} />
      </>
    );
  }

  return (
    <>
      <RowGroup title={`${plural(faulty.length, "row")} to fix`} entries={faulty} pageSize={10}>
        {(row) => (
          <>
            <Source row={row} />
            <p className="text-sm font-semibold text-danger">{row.problem}</p>
            {editorOf(row)}
          </>
        )}
      </RowGroup>
      {hydrated && faulty.length > 1 && (
        <Button variant="secondary" disabled={busy} onClick={() => decide(rowsOf(faulty), "Remove")}>
          {`Remove these ${plural(faulty.length, "row")}`}
        </Button>
      )}
      <RowGroup
        title={`${plural(asked.length, "row")} to check`}
        entries={asked}
        pageSize={10}
        lead={
          hydrated && (
            <DecideTogether rows={rowsOf(asked)} products={products} busy={busy} onDecide={decide} />
          )
        }
      >
        {(row) => (
          <>
            {summaryOf(row)}
            <p className="text-sm font-semibold text-warning">{row.problem}</p>
            {row === editing
              ? editorOf(row)
              : hydrated && <DecideOne row={row} busy={busy} onDecide={decide} />}
          </>
        )}
      </RowGroup>
      <RowGroup title={`${plural(ready.length, "bundle")} ready`} entries={ready} pageSize={50}>
        {(row) => (
          <>
            {summaryOf(row)}
            {row.warnings.map((warning) => (
              <p key={warning} className="text-sm font-medium text-warning">
                {warning}
              </p>
            ))}
            {row === editing && editorOf(row)}
          </>
        )}
      </RowGroup>
    </>
  );
}

function sortRows(rows: ViewRow[], products: ShelfProduct[]): Record<"faulty" | "asked" | "ready", Entry[]> {
  const groups = groupBy(withIds(rows), ({ row }) => {
    if (!row.problem) return row.warnings.length > 0 ? "warned" : "clean";
    return priceIfKept(row, products) === undefined ? "faulty" : "asked";
  });
  return {
    faulty: groups.get("faulty") ?? [],
    asked: groups.get("asked") ?? [],
    ready: [...(groups.get("warned") ?? []), ...(groups.get("clean") ?? [])],
  };
}

function rowsOf(entries: Entry[]): ViewRow[] {
  return entries.map(({ row }) => row);
}

type GroupProps = {
  title: string;
  entries: Entry[];
  pageSize: number;
  /** Stands between the title and the rows. */
  lead?: ReactNode;
  children: (row: ViewRow) => ReactNode;
};

/** Drawn a page at a time, to spare a cheap phone. Without scripts there is no next page, so all show. */
function RowGroup({ title, entries, pageSize, lead, children }: GroupProps): ReactElement | null {
  const [limit, setLimit] = useState(pageSize);
  const shown = useHydrated() ? entries.slice(0, limit) : entries;
  const hidden = entries.length - shown.length;
  if (entries.length === 0) return null;
  return (
    <section aria-label={title} className="flex flex-col gap-2">
      <h2 className="font-semibold">{title}</h2>
      {lead}
      <ul className="divide-y divide-line rounded-2xl border border-line bg-surface shadow-card">
        {shown.map((entry) => (
          <li key={entry.id} className="px-4 py-3">
            {children(entry.row)}
          </li>
        ))}
      </ul>
      {hidden > 0 && (
        <Button variant="secondary" onClick={() => setLimit(limit + pageSize * 4)}>
          {`Show more (${hidden.toLocaleString("en")} left)`}
        </Button>
      )}
    </section>
  );
}

/** Ids that survive the removal of another row, so that what is half typed stays in its own row. */
function withIds(rows: ViewRow[]): Entry[] {
  const counts = new Map<string, number>();
  return rows.map((row) => {
    const likeness = [row.line, row.text, row.network, row.offer, row.receiver].join(" ");
    const count = (counts.get(likeness) ?? 0) + 1;
    counts.set(likeness, count);
    return { id: `${likeness} ${count}`, row };
  });
}

/** In full, so that a row can be checked against what its customer wrote. */
function Source({ row: { line, text } }: { row: CartRow }): ReactElement {
  return <p className="text-sm text-muted wrap-anywhere">{`Line ${line}: ${text || "added singly"}`}</p>;
}
