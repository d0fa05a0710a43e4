import { CircleCheck } from "lucide-react";
import type { ReactElement } from "react";
import type { SetupStep } from "#domain/office/setup";
import { Form, SubmitButton } from "../../forms/form";
import { ButtonLink } from "../../ui/button";

type Props = { step: SetupStep; number: number; isNext: boolean };

/** The next step is open. A later one opens with a tap, since an owner may have to wait for a key. */
export function StepRow({ step, number, isNext }: Props): ReactElement {
  const { title, why, isDone, links, proposal } = step;
  if (isDone) {
    return (
      <li className="flex items-center gap-3 py-1.5 text-sm text-muted">
        <CircleCheck size={24} className="text-success" />
        {title}
        <span className="sr-only">: done</span>
      </li>
    );
  }
  const hasOneWay = links.length === 1 && !proposal;
  return (
    <li aria-current={isNext ? "step" : undefined}>
      <details open={isNext}>
        <summary className="flex min-h-11 cursor-pointer items-center gap-3 text-sm font-semibold">
          <span
            className={`grid size-6 shrink-0 place-items-center rounded-full text-xs ${isNext ? "bg-accent text-on-accent" : "bg-sunken"}`}
          >
            {number}
          </span>
          {title}
        </summary>
        <div className="flex flex-col gap-3 pb-3 pl-9 text-sm">
          <p className="text-muted">{why}</p>
          {proposal && <p className="font-medium">{proposal}</p>}
          <div className="flex flex-wrap items-end gap-2">
            {proposal && (
              <Form intent="routes" values={{ shown: proposal }} replace>
                <SubmitButton size="small">Use these routes</SubmitButton>
              </Form>
            )}
            {links.map(({ label, to }) => (
              <ButtonLink key={to} to={to} size="small" variant={hasOneWay ? "primary" : "soft"}>
                {label}
              </ButtonLink>
            ))}
            {links.length === 0 && <p>Add your prices first.</p>}
          </div>
        </div>
      </details>
    </li>
  );
}
