import { type FormEvent, type ReactElement, useRef } from "react";
import { ScriptsField } from "../buying/pay-buttons";
import { Form, SubmitButton } from "../forms/form";
import { UnsentList } from "./unsent-list";

/** A number and a size take at least this many characters. */
const SHORTEST_ORDER = 11;

/** On the buy screen. One order leads to its confirm step, and several lead to the cart. */
export function PasteBox(): ReactElement {
  const wasEmpty = useRef(true);

  // By length and not by the paste event, which a keyboard's clipboard button does not send.
  function checkIfPasted({ currentTarget: { value, form } }: FormEvent<HTMLTextAreaElement>): void {
    if (wasEmpty.current && value.length >= SHORTEST_ORDER) form?.requestSubmit?.();
    wasEmpty.current = value === "";
  }

  return (
    <Form
      action="/home/cart"
      intent="add"
      encType="multipart/form-data"
      discover="none"
      resetOnSuccess
      onReset={() => {
        wasEmpty.current = true;
      }}
      className="mb-3 flex gap-2"
    >
      <input type="hidden" name="from" value="shop" />
      <ScriptsField />
      <UnsentList />
      <textarea
        name="list"
        rows={1}
        aria-label="Paste orders"
        placeholder="Paste 0241234567 5GB"
        className="control resize-none py-3 placeholder:truncate"
        onInput={checkIfPasted}
      />
      <SubmitButton variant="soft" size="small">
        Check
      </SubmitButton>
    </Form>
  );
}
