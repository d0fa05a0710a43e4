import { type MouseEvent, type ReactElement, useContext, useState } from "react";
import { parsePhone } from "#values/phone";
import { SubmitButton } from "../forms/form";
import { FormContext } from "../forms/form-context";
import { PhoneField } from "../ui/field";

/** They send `step`: `prompt` for the account's own number, or `prompt-other` with `payerPhone`. */
export function PromptButtons({ total }: { total: string }): ReactElement {
  // Without scripts a refusal comes on a new page, where a closed disclosure would hide it.
  const [cameRefused] = useState("payerPhone" in useContext(FormContext).errors);
  const button = { name: "step", variant: "soft", className: "w-full", onClick: ignoreDoubleTap } as const;
  return (
    <div className="w-full">
      <SubmitButton {...button} value="prompt">{`Prompt my phone · ${total}`}</SubmitButton>
      <details open={cameRefused}>
        <summary className="link cursor-pointer py-3 text-center text-sm">Pay from another number</summary>
        <PhoneField name="payerPhone" label="Number that pays" className="mb-3" check={parsePhone} />
        <SubmitButton {...button} value="prompt-other">{`Send prompt · ${total}`}</SubmitButton>
      </details>
    </div>
  );
}

/** Enter presses a form's first button. This goes first, so that Enter in the number's field pays no other way. */
export function PromptOnEnter({ disabled }: { disabled?: boolean }): ReactElement {
  return (
    <button
      type="submit"
      name="step"
      value="prompt-other"
      disabled={disabled}
      className="sr-only"
      tabIndex={-1}
      aria-hidden
    />
  );
}

/** Pay appears where the last step's button was, so the second half of a double tap can land on it. */
export function ignoreDoubleTap(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}
