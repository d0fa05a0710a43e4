import { type ReactElement, useState } from "react";
import type { User } from "#domain/people/accounts";
import { levelLabels, levels, staffLabel } from "#values/levels";
import { formatPhone } from "#values/phone";
import { Confirm } from "../../ui/confirm";
import { Fact, Facts } from "../../ui/facts";
import { Field, type Option, Select } from "../../ui/field";
import { RowActions } from "../../ui/table";
import { RowButton } from "../lists/list-parts";
import { displayName } from "./user-name";

/** Each opens `UserChangeDialog`, by `?change=&user=`. */
export function UserChangeButtons({ user }: { user: User }): ReactElement {
  const isBanned = user.status === "Banned";
  return (
    <RowActions>
      <RowButton opens={{ change: "level", user: user.id }} variant="soft">
        Change level
      </RowButton>
      <RowButton opens={{ change: "status", user: user.id }} variant={isBanned ? "soft" : "softDanger"}>
        {isBanned ? "Unban" : "Ban"}
      </RowButton>
    </RowActions>
  );
}

export function UserChangeDialog({ change, user }: { change: "level" | "status"; user: User }): ReactElement {
  // Fixed when the dialog opens, so that another admin's ban cannot turn this button into its opposite.
  const [banning] = useState(user.status === "Active");
  if (change === "level") {
    return (
      <Confirm title="Change level" confirmLabel="Save level" intent="level" values={{ userId: user.id }}>
        <WhichUser user={user} />
        <Select
          name="to"
          label="Level"
          defaultValue={user.isOrdersOnly ? "Staff" : user.level}
          hint="Their prices change at once. An Admin can move anyone's money. Staff handle orders, and see no wallets, costs, users or settings. On their page you can also let them look up or approve top-ups."
          options={[...levels.map((level): Option => [level, levelLabels[level]]), ["Staff", staffLabel]]}
        />
      </Confirm>
    );
  }
  const verb = banning ? "Ban" : "Unban";
  return (
    <Confirm
      title={`${verb} this user?`}
      confirmLabel={`${verb} user`}
      danger={banning}
      intent="status"
      values={{ userId: user.id, to: banning ? "Banned" : "Active" }}
      fields={["reason"]}
    >
      <WhichUser user={user} />
      <p className="text-sm text-muted">
        {banning
          ? "They are shut out at once. Their wallet and orders are kept, and you can lift the ban later."
          : "They can sign in and buy again."}
      </p>
      {banning && <PrivateReason />}
    </Confirm>
  );
}

export function WhichUser({ user }: { user: User }): ReactElement {
  return (
    <Facts boxed>
      <Fact label="User">{displayName(user)}</Fact>
      <Fact label="Phone">{formatPhone(user.phone)}</Fact>
    </Facts>
  );
}

export function PrivateReason(): ReactElement {
  return (
    <Field
      name="reason"
      label="Reason"
      hint="Optional. Only admins see it, on the user's page and in the audit log."
      autoComplete="off"
    />
  );
}
