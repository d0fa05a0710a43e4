import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import { formatPhone } from "#values/phone";
import { plural } from "#values/text";
import type { ShelfProduct } from "../shop/product-card";
import { Button } from "../ui/button";
import { Money } from "../ui/money";
import { useHydrated } from "../ui/use-hydrated";
import type { ViewRow } from "./cart-view";
import { RowEditor } from "./row-editor";
import type { CartRow } from "./stored-cart";

type Props = {
  rows: ViewRow[];
  products: ShelfProduct[];
  busy: boolean;
  /** The sound row whose editor is open. */
  editing: ViewRow | null;
  onEdit: (row: ViewRow | null) => void;
  onChange: (rows: CartRow[]) => void;
};
type Entry = { id: string; row: ViewRow };

/** Problems first, each open for fixing, then the rows with a warning, then the rest. */
export function CartRows({ rows, products, busy, editing, onEdit, onChange }: Props): ReactElement {
  const hydrated = useHydrated();
  const entries = useMemo(() => withIds(rows), [rows]);
  const problems = entries.filter(({ row }) => row.problem);
  const ready = entries
    .filter(({ row }) => !row.problem)
    .sort((a, b) => Math.sign(b.row.warnings.length) - Math.sign(a.row.warnings.length));

  function editorOf(row: ViewRow): ReactNode {
    function replace(edited: CartRow | null): void {
      onChange(rows.flatMap((other): CartRow[] => (other !== row ? [other] : edited ? [edited] : [])));
    }
    return hydrated && <RowEditor row={row} products={products} busy={busy} onChange={replace} />;
  }

  return (
    <>
      <RowGroup title={`${plural(problems.length, "row")} to fix`} entries={problems} pageSize={10}>
        {(row) => (
          <>
            <p className="text-sm text-muted wrap-anywhere">{sourceOf(row)}</p>
            <p className="text-sm font-semibold text-danger">{row.problem}</p>
            {editorOf(row)}
          </>
        )}
      </RowGroup>
      {hydrated && problems.length > 1 && (
        <Button
          variant="secondary"
          disabled={busy}
          onClick={() => onChange(rows.filter((row) => !row.problem))}
        >
          {`Remove these ${plural(problems.length, "row")}`}
        </Button>
      )}
      <RowGroup title={`${plural(ready.length, "bundle")} ready`} entries={ready} pageSize={50}>
        {(row) => (
          <>
            <div className="flex items-center gap-2">
              <div className="min-w-0 flex-1">
                <p className="font-semibold">{formatPhone(row.receiver ?? "")}</p>
                <p className="truncate text-xs text-muted">{sourceOf(row)}</p>
              </div>
              <p className="text-right text-sm whitespace-nowrap">
                {`${row.network} ${row.offer} `}
                <Money pesewas={row.pricePesewas ?? 0} className="block font-semibold" />
              </p>
              {hydrated && (
                <button
                  type="button"
                  className="link -mr-2.5 size-11 shrink-0 text-sm"
                  aria-label={`${row === editing ? "Close" : "Edit"} ${row.receiver}`}
                  aria-expanded={row === editing}
                  onClick={() => onEdit(row === editing ? null : row)}
                >
                  {row === editing ? "Close" : "Edit"}
                </button>
              )}
            </div>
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

type GroupProps = {
  title: string;
  entries: Entry[];
  pageSize: number;
  children: (row: ViewRow) => ReactNode;
};

/** Drawn a page at a time, to spare a cheap phone. Without scripts there is no next page, so all show. */
function RowGroup({ title, entries, pageSize, children }: GroupProps): ReactElement | null {
  const [limit, setLimit] = useState(pageSize);
  const shown = useHydrated() ? entries.slice(0, limit) : entries;
  const hidden = entries.length - shown.length;
  if (entries.length === 0) return null;
  return (
    <section aria-label={title} className="flex flex-col gap-2">
      <h2 className="font-semibold">{title}</h2>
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

function sourceOf({ line, text }: CartRow): string {
  return `Line ${line}: ${text || "added singly"}`;
}
