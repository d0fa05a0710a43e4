import { Link } from "@remix-run/react";
import { ChevronRight, CircleCheck, CircleDashed } from "lucide-react";
import type { ReactElement } from "react";
import type { Setup } from "#domain/office/setup";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { StepRow } from "./setup-step";

/** The steps to a first delivered order with the next one open, and beneath them what is optional. */
export function SetupList({ steps, extras, hasDelivered }: Setup): ReactElement {
  const next = steps.find(({ isDone }) => !isDone);
  const doneCount = steps.filter(({ isDone }) => isDone).length;
  return (
    <Card title={next ? "Set up your shop" : "Your shop is open"} className="mb-4">
      <p className="-mt-3 mb-3 text-sm text-muted">
        {next
          ? `${doneCount} of ${steps.length} steps done, on the way to a first delivered order.`
          : "Your first order is delivered, and customers can buy."}
      </p>
      {next && (
        <ol aria-label="Steps" className="mb-2">
          {steps.map((step, place) => (
            <StepRow key={step.title} step={step} number={place + 1} isNext={step === next} />
          ))}
        </ol>
      )}
      <Extras extras={extras} />
      {hasDelivered && (
        <Form intent="hide" replace className="mt-2">
          <SubmitButton variant="secondary" size="small">
            Hide this list
          </SubmitButton>
        </Form>
      )}
    </Card>
  );
}

function Extras({ extras }: Pick<Setup, "extras">): ReactElement {
  const doneCount = extras.filter(({ isDone }) => isDone).length;
  return (
    <details className="border-t border-line">
      <summary className="cursor-pointer py-3 text-sm font-semibold">
        Optional extras{" "}
        <span className="font-normal text-muted">{`(${doneCount} of ${extras.length} done)`}</span>
      </summary>
      <ul className="-mx-2 grid gap-x-4 md:grid-cols-2">
        {extras.map(({ title, why, to, isDone }) => (
          <li key={title}>
            <Link to={to} className="flex items-center gap-3 rounded-xl p-2 text-sm hover:bg-sunken">
              {isDone ? (
                <CircleCheck size={20} className="text-success" />
              ) : (
                <CircleDashed size={20} className="text-muted" />
              )}
              <span className="flex-1 font-semibold">
                {title} <span className="block font-normal text-muted">{isDone ? "Done." : why}</span>
              </span>
              <ChevronRight size={18} className="text-muted" />
            </Link>
          </li>
        ))}
      </ul>
    </details>
  );
}
