import type { ComponentProps, ReactElement, ReactNode } from "react";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";

type Props = Pick<ComponentProps<typeof Form>, "fields" | "movesMoney"> & {
  intent: string;
  title: string;
  action?: ReactNode;
  /** Rendered below the buttons. */
  footer?: ReactNode;
  children: ReactNode;
};

/** After a save the fields show what was stored, which may be tidier than what was typed. */
export function SettingsGroup({
  intent,
  title,

  action,
  footer,
  children,
  ...form
}: Props): ReactElement {
  return (
    <Card title={title}>
      <Form
        {...form}
        className="flex scroll-mt-12 flex-col gap-4"
        id={intent}
        aria-label={title}
        intent={intent}
        resetOnSuccess
        replace
      >
        {children}
        <div className="flex flex-wrap gap-2 max-sm:flex-col">
          <SubmitButton>Save Changes</SubmitButton>
          {action}
        </div>
        {footer}
      </Form>
    </Card>
  );
}
