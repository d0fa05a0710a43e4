import type { ComponentProps, ReactElement } from "react";
import { Form } from "../../forms/form";

type Props = ComponentProps<typeof Form> & {
  deed: string;
  subject: { network: string } | { supplier: string };
};

/** One deed about one network or supplier. Each has an intent of its own, so a refusal shows only there. */
export function DeedForm({ deed, subject, children, ...rest }: Props): ReactElement {
  return (
    <Form intent={`${deed} ${Object.values(subject)}`} replace preventScrollReset {...rest}>
      {Object.entries({ deed, ...subject }).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      {children}
    </Form>
  );
}
