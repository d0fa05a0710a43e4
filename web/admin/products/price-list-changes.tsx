import type { ReactElement } from "react";
import type { PriceChange, PriceListPreview } from "#domain/selling/price-lists";
import { groupBy } from "#values/group-by";
import { amountNames } from "#values/packages";
import { plural } from "#values/text";
import { SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { Message } from "../../ui/message";
import { AmountChange } from "./amount-change";

/** A list that is wrong throughout is wrong in the same way, so the first lines are enough. */
const MAX_NOTES = 10;

/** Old against new, under the lines that need correcting, with the button that saves them. */
export function PriceListChanges({ preview }: { preview: PriceListPreview }): ReactElement {
  const { changes, problems, skipped, unchanged, unlisted } = preview;
  const doubted = changes.filter(({ doubts }) => doubts.length > 0).length;
  const counts = [
    changes.length > 0 ? `${plural(changes.length, "package")} would change.` : "Nothing would change.",
    unchanged > 0 && `Already at these prices: ${unchanged}.`,
    unlisted > 0 && `Not in the list, and left as they are: ${unlisted}.`,
  ];
  return (
    <>
      {problems.length > 0 ? (
        <Message tone="danger">
          Correct or remove {plural(problems.length, "line")} in the box above, then preview again.
          <LineNotes notes={problems} />
        </Message>
      ) : (
        <Message tone="info">{counts.filter(Boolean).join(" ")}</Message>
      )}
      {skipped.length > 0 && (
        <Message tone="neutral">
          Left out:
          <LineNotes notes={skipped} />
        </Message>
      )}
      {[...groupBy(changes, ({ network }) => network)].map(([network, own]) => (
        <Card key={network} title={`${network}, old and new, in GH₵`}>
          <ul className="-my-2 divide-y divide-line">
            {own.map((change) => (
              <ChangeRow key={change.offer} change={change} />
            ))}
          </ul>
        </Card>
      ))}
      {doubted > 0 && (
        <Message tone="warning">Check the warnings on {plural(doubted, "package")} first.</Message>
      )}
      {changes.length > 0 && problems.length === 0 && (
        <SubmitButton name="press" value="save" className="sm:self-end">
          {`Save ${plural(changes.length, "package")}`}
        </SubmitButton>
      )}
    </>
  );
}

function LineNotes({ notes }: { notes: PriceListPreview["problems"] }): ReactElement {
  return (
    <ul className="mt-1 grid gap-2 font-normal wrap-anywhere">
      {notes.slice(0, MAX_NOTES).map(({ line, text, message }) => (
        <li key={`${line} ${message}`}>
          <span className="block font-semibold">
            Line {line}: {text}
          </span>
          {message}
        </li>
      ))}
      {notes.length > MAX_NOTES && <li>And {notes.length - MAX_NOTES} more.</li>}
    </ul>
  );
}

function ChangeRow({ change: { offer, before, after, doubts } }: { change: PriceChange }): ReactElement {
  const changed = amountNames.filter((name) => after[name] !== (before?.[name] ?? 0));
  return (
    <li className="py-2">
      <div className="flex gap-3">
        <p className="w-16 shrink-0 font-semibold wrap-anywhere sm:w-24">
          {offer}
          {!before && <span className="block text-xs text-accent">New</span>}
        </p>
        <p className="flex flex-1 flex-wrap gap-x-4 gap-y-1 text-sm md:grid md:grid-cols-4">
          {changed.map((name) => (
            <AmountChange key={name} name={name} before={before?.[name] ?? 0} after={after[name]} />
          ))}
        </p>
      </div>
      {doubts.length > 0 && <p className="mt-1 text-sm font-medium text-warning">{doubts.join(" ")}</p>}
    </li>
  );
}
