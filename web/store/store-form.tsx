import { type ComponentProps, type ReactElement, useState } from "react";
import { isFailure } from "../forms/failure";
import { Form } from "../forms/form";
import { useAnswer } from "../forms/use-answer";

type Props = Pick<ComponentProps<typeof Form>, "fields" | "encType" | "aria-label" | "children"> & {
  intent: string;
  /** The store's revision as last loaded, or 0 for no store. */
  revision: number;
};

/** A form that edits the store, and does not overwrite another tab's save unasked. After a save it starts afresh. */
export function StoreForm(props: Props): ReactElement {
  const [saves, setSaves] = useState(0);
  return <Draft key={saves} {...props} onSuccess={() => setSaves(saves + 1)} />;
}

function Draft({ revision, ...form }: Props & { onSuccess(): void }): ReactElement {
  // A live update can load a later revision, but the fields still hold what was typed over this one.
  const [first] = useState(revision);
  const answer = useAnswer<never>();
  const refused = isFailure(answer) && answer.values.intent === form.intent ? answer : undefined;
  const ifRevision =
    refused && "latestRevision" in refused
      ? Number(refused.latestRevision)
      : (refused?.values.ifRevision ?? first);
  return <Form {...form} values={{ ifRevision }} replace />;
}
