import { type ReactElement, type ReactNode, useContext } from "react";
import type { Product } from "#domain/selling/catalog";
import type { Network } from "#values/networks";
import { productImage } from "#values/renditions";
import { Form } from "../../forms/form";
import { FormContext } from "../../forms/form-context";
import { Button } from "../../ui/button";
import { Card } from "../../ui/card";
import { Textarea } from "../../ui/field";
import { ImageField } from "../../ui/image-field";
import { Message } from "../../ui/message";
import { shrink } from "../../ui/shrink-picture";
import { useHydrated } from "../../ui/use-hydrated";
import { SaveBar } from "../settings/save-bar";
import { rowsToSave, useDraft } from "./draft";
import { LeaveGuard } from "./leave-guard";
import { PackageList } from "./package-list";
import { StatusSelect } from "./status-choice";

type Props = { network: Network; product: Product | undefined };

/** Nothing here reaches buyers until Save Changes. */
export function ProductEditor({ network, product }: Props): ReactElement {
  const { draft, base, isDirty, hasConflict, formKey, change, discard, keepMine } = useDraft(product);
  const isHydrated = useHydrated();
  return (
    <Form key={formKey} intent="save" replace onSuccess={discard}>
      <input type="hidden" name="id" value={base?.id ?? ""} />
      <input type="hidden" name="ifRevision" value={base?.revision ?? 0} />
      <input type="hidden" name="network" value={network} />
      <input type="hidden" name="image" value={draft.image} />
      <input type="hidden" name="packages" value={JSON.stringify(rowsToSave(draft))} />
      {hasConflict && <EditConflict onLoad={discard} onKeep={keepMine} />}
      <Fields>
        <Card className="grid gap-4 sm:grid-cols-2">
          <ImageField
            label="Image"
            hint="Optional. Any picture will do: it is made small for you."
            image={draft.image}
            onChange={(picture) => change({ image: picture ? shrink(picture, productImage) : "" })}
          />
          <Textarea
            name="note"
            label="Note shown before paying"
            hint="Optional. How long a bundle lasts, or today's delay."
            rows={2}
            value={draft.note}
            onChange={({ target }) => change({ note: target.value })}
          />
          {!base && <StatusSelect />}
        </Card>
        <PackageList draft={draft} onChange={change} />
      </Fields>
      <SaveBar isDirty={isDirty} disabled={!isHydrated} />
      <LeaveGuard isDirty={isDirty} />
    </Form>
  );
}

/** Locked until scripts run and during a save, when anything typed would be lost. */
function Fields({ children }: { children: ReactNode }): ReactElement {
  const { pending } = useContext(FormContext);
  const isHydrated = useHydrated();
  return (
    <fieldset disabled={!isHydrated || pending} className="flex min-w-0 flex-col gap-4">
      {children}
    </fieldset>
  );
}

/** Hidden while a save is in flight, when the newer version may be this admin's own. */
function EditConflict({ onLoad, onKeep }: { onLoad(): void; onKeep(): void }): ReactElement | null {
  if (useContext(FormContext).pending) return null;
  return (
    <Message tone="warning">
      Another admin has saved this product since you began editing.
      <span className="mt-2 flex flex-wrap gap-2">
        <Button variant="secondary" size="small" onClick={onLoad}>
          Load their version
        </Button>
        <Button variant="secondary" size="small" onClick={onKeep}>
          Keep my edits
        </Button>
      </span>
    </Message>
  );
}
