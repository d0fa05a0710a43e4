import type { ComponentProps, ReactElement, ReactNode } from "react";
import { Form, SubmitButton } from "../forms/form";
import { type Close, CloseButton, Dialog } from "./dialog";
import { useListAddress } from "./list-address";

type Props = Pick<ComponentProps<typeof Form>, "intent" | "values" | "fields" | "movesMoney"> & {
  title: string;
  /** Unless given, it closes to the page beneath, with the search and filters of that page's list. */
  close?: Close;
  /** The verb on the button, such as "Reject 3 orders". */
  confirmLabel: ReactNode;
  cancelLabel?: string;
  danger?: boolean;
  /** What will happen, and any field that goes with it. */
  children: ReactNode;
};

/** A dialog that asks before it posts. A refusal shows inside it. */
export function Confirm(props: Props): ReactElement {
  const beneath = useListAddress();
  const { title, close = beneath, confirmLabel, cancelLabel = "Cancel", danger, children, ...form } = props;
  return (
    <Dialog title={title} close={close}>
      <Form {...form} replace preventScrollReset>
        {children}
        <div className="mt-1 flex gap-3">
          <CloseButton close={close} variant="secondary">
            {cancelLabel}
          </CloseButton>
          <SubmitButton variant={danger ? "danger" : "primary"} className="flex-1">
            {confirmLabel}
          </SubmitButton>
        </div>
      </Form>
    </Dialog>
  );
}
