import type { ComponentProps, ReactElement } from "react";
import { Form } from "../../forms/form";

type Props = ComponentProps<typeof Form> & {
  actionName: string;
  subject: { network: string } | { supplier: string };
};

/** Posts one action, as the field `deed`. Each form has its own intent, so a refusal shows only there. */
export function ActionForm({ actionName, subject, ...rest }: Props): ReactElement {
  const intent = `${actionName} ${Object.values(subject)}`;
  return (
    <Form intent={intent} values={{ deed: actionName, ...subject }} replace preventScrollReset {...rest} />
  );
}
