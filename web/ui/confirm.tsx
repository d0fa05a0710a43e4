import type { ComponentProps, ReactElement, ReactNode } from "react";
import { Form, SubmitButton } from "../forms/form";
import { type Close, CloseButton, Dialog } from "./dialog";

type Props = Pick<ComponentProps<typeof Form>, "action" | "intent" | "fields" | "movesMoney"> & {
  title: string;
  close: Close;
  /** The verb on the button, such as "Reject 3 orders". */
  confirmLabel: ReactNode;
  cancelLabel?: string;
  danger?: boolean;
  /** Hidden fields. A list is sent as one field for each item. */
  values?: Record<string, string | number | readonly (string | number)[]>;
  /** What will happen, and any field that goes with it. */
  children: ReactNode;
};

/** A dialog that asks before it posts. A refusal shows inside it. */
export function Confirm(props: Props): ReactElement {
  const {
    title,
    close,
    confirmLabel,
    cancelLabel = "Cancel",
    danger,
    values = {},
    children,
    ...form
  } = props;
  return (
    <Dialog title={title} close={close}>
      <Form {...form} replace preventScrollReset>
        {Object.entries(values).flatMap(([name, value]) =>
          [value]
            .flat()
            .map((item) => <input key={`${name}=${item}`} type="hidden" name={name} value={item} />),
        )}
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
