import { type ReactElement, useContext } from "react";
import { causeLabels, problemCauses, wrongNumberAdvice } from "#values/problem-causes";
import { FormContext } from "../forms/form-context";

export function CauseChoice(): ReactElement {
  const { returned } = useContext(FormContext);
  return (
    <fieldset>
      <legend className="text-sm text-muted">Choose the cause, describe it below, or both.</legend>
      {problemCauses.map((cause) => (
        <label key={cause} className="flex min-h-11 gap-3 py-2.5">
          <input
            type="radio"
            name="cause"
            value={cause}
            defaultChecked={returned.cause === cause}
            className="mt-0.5 size-5 shrink-0"
          />
          <span className="font-medium">
            {causeLabels[cause]}{" "}
            {cause === "wrong_number" && (
              <span className="block text-sm font-normal text-muted">{wrongNumberAdvice}</span>
            )}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
