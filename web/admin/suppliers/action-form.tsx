import type { ComponentProps, ReactElement } from "react";
import { Form } from "../../forms/form";

type Props = ComponentProps<typeof Form> & {
  actionName: string;
  subject: { network: string } | { supplier: string };
};

/** Posts one action, as the field `deed`. Each form has its own intent, so a refusal shows only there. */
export function ActionForm({ actionName, subject, children, ...rest }: Props): ReactElement {
  return (
    <Form intent={`${actionName} ${Object.values(subject)}`} replace preventScrollReset {...rest}>
      {Object.entries({ deed: actionName, ...subject }).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      {children}
    </Form>
  );
}
