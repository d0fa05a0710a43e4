import type { ReactElement } from "react";
import { Checkbox } from "../../ui/checkbox";
import { SettingDialog } from "./action-form";

/** The owner's choice of whether a backup may be paid more than the buyer paid. */
export function LossDialog({ isAllowed }: { isAllowed: boolean }): ReactElement {
  return (
    <SettingDialog title="When a backup costs too much" actionName="loss">
      <Checkbox
        key={String(isAllowed)}
        name="isAllowed"
        label="Use a backup at a loss"
        hint="Otherwise a backup is passed over when its listed price is more than the buyer paid."
        defaultChecked={isAllowed}
      />
    </SettingDialog>
  );
}
