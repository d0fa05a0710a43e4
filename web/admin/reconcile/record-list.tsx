import type { ReactElement, ReactNode } from "react";
import { ButtonLink } from "../../ui/button";
import { useListAddress } from "../../ui/list-address";

export function RecordList(props: {
  title: string;
  advice?: string;
  children: ReactElement[];
}): ReactElement | null {
  if (props.children.length === 0) return null;
  return (
    <section className="mt-4">
      <h3 className="text-sm font-semibold">{props.title}</h3>
      {props.advice && <p className="mt-1 text-sm text-muted">{props.advice}</p>}
      <ul className="mt-3 divide-y divide-line border-t border-line">{props.children}</ul>
    </section>
  );
}

/** Its children are its buttons. */
export function RecordRow(props: { title: string; detail: ReactNode; children?: ReactNode }): ReactElement {
  return (
    <li className="py-3 last:pb-0 md:flex md:items-center md:justify-between md:gap-6">
      <div className="min-w-0">
        <p className="font-medium">{props.title}</p>
        <p className="text-sm text-muted">{props.detail}</p>
      </div>
      {props.children && <div className="mt-3 flex flex-wrap gap-2 md:shrink-0">{props.children}</div>}
    </li>
  );
}

/** Opens the dialog of a step. */
export function StepLink(props: { step: string; reference?: string; children: string }): ReactElement {
  const { step, reference, children } = props;
  const to = useListAddress({ step, ...(reference && { reference }) });
  return (
    <ButtonLink to={to} variant="soft" size="small" preventScrollReset>
      {children}
    </ButtonLink>
  );
}
