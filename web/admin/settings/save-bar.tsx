import type { ReactElement } from "react";
import { SubmitButton } from "../../forms/form";

type Props = { isDirty: boolean; label?: string; disabled?: boolean };

/** Keeps a long form's Save button in view, above a phone's tabs. */
export function SaveBar({ isDirty, label = "Save Changes", disabled = false }: Props): ReactElement {
  return (
    <div className="sticky bottom-(--tab-bar) -mx-4 flex items-center justify-end gap-3 border-t border-line bg-page px-4 py-3">
      <p className="mr-auto text-sm font-medium text-warning">{isDirty && "Unsaved changes"}</p>
      <SubmitButton className="shrink-0" disabled={disabled}>
        {label}
      </SubmitButton>
    </div>
  );
}
