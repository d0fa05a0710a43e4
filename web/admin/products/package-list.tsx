import { ArrowDown, ArrowUp, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Button } from "../../ui/button";
import { Card } from "../../ui/card";
import { BLANK_ROW, type Draft, type Row } from "./draft";
import { PackageFields } from "./package-fields";
import { PackageSummary } from "./package-summary";

type Props = { draft: Draft; onChange: (fields: Partial<Draft>) => void };

/** One package is open at a time: the one being edited, or else the next to be added. */
export function PackageList({ draft: { rows, next }, onChange }: Props): ReactElement {
  const [open, setOpen] = useState<number | null>(null);
  const [closed, setClosed] = useState<number | null>(null);
  const openRow = open === null ? undefined : rows[open];
  const replace = (index: number, row: Row): void =>
    onChange({ rows: rows.map((old, at) => (at === index ? row : old)) });

  function move(from: number, to: number | null): void {
    const others = rows.filter((_, index) => index !== from);
    if (to !== null) others.splice(to, 0, ...rows.slice(from, from + 1));
    onChange({ rows: others });
    setOpen(to);
  }

  function close(): void {
    setClosed(open);
    setOpen(null);
  }

  return (
    <Card title="Packages">
      {rows.length === 0 && <p className="text-sm text-muted">None yet. Add the first one below.</p>}
      <ol className="-mt-2 divide-y divide-line">
        {rows.map((row, index) => (
          <li key={index === open ? "open" : (row.id ?? index)} className="py-2">
            {index === open ? (
              <PackageFields
                row={row}
                rows={rows}
                doneLabel="Update package"
                takesFocus
                onChange={(changed) => replace(index, changed)}
                onDone={close}
              >
                <Button
                  {...ICON}
                  aria-label="Move up"
                  disabled={index === 0}
                  onClick={() => move(index, index - 1)}
                >
                  <ArrowUp size={18} />
                </Button>
                <Button
                  {...ICON}
                  aria-label="Move down"
                  disabled={index === rows.length - 1}
                  onClick={() => move(index, index + 1)}
                >
                  <ArrowDown size={18} />
                </Button>
                <Button
                  {...ICON}
                  variant="softDanger"
                  aria-label="Remove package"
                  onClick={() => move(index, null)}
                >
                  <Trash2 size={18} />
                </Button>
              </PackageFields>
            ) : (
              <PackageSummary
                row={row}
                index={index}
                takesFocus={index === closed && !openRow}
                onSwitch={(onSale) => replace(index, { ...row, onSale })}
                onEdit={() => setOpen(index)}
              />
            )}
          </li>
        ))}
      </ol>
      {!openRow && (
        <div className="mt-3">
          <PackageFields
            row={next}
            rows={rows}
            doneLabel="Add package"
            onChange={(changed) => onChange({ next: changed })}
            onDone={() => onChange({ rows: [...rows, next], next: BLANK_ROW })}
          />
        </div>
      )}
    </Card>
  );
}

const ICON = { variant: "secondary", size: "icon" } as const;
