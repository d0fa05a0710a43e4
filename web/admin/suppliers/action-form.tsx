import type { ComponentProps, ReactElement } from "react";
import { Form } from "../../forms/form";

type Props = ComponentProps<typeof Form> & {
  actionName: string;
  subject: { network: string } | { supplier: string };
};

/**
 * A form for one action on one network or supplier. Each has its own intent, so a refusal shows only there.
 * The action is sent in the field `deed`.
 */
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
