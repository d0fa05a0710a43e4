import type { ComponentProps, ReactElement } from "react";
import { Form } from "../../forms/form";
import { Confirm } from "../../ui/confirm";

type Action = { actionName: string; subject?: { network: string } | { supplier: string } };

/** Posts one action, as the field `deed`. Each form has its own intent, so a refusal shows only there. */
export function ActionForm({
  actionName,
  subject,
  ...rest
}: ComponentProps<typeof Form> & Action): ReactElement {
  return <Form {...identify({ actionName, subject })} replace preventScrollReset {...rest} />;
}

type DialogProps = Pick<ComponentProps<typeof Confirm>, "title" | "fields" | "children"> & Action;

/** The same, as a dialog that saves one setting. */
export function SettingDialog({ actionName, subject, ...rest }: DialogProps): ReactElement {
  return (
    <Confirm {...identify({ actionName, subject })} close="/admin/suppliers" confirmLabel="Save" {...rest} />
  );
}

function identify({ actionName, subject }: Action): { intent: string; values: Record<string, string> } {
  const values = { deed: actionName, ...subject };
  return { intent: Object.values(values).join(" "), values };
}
