import { type ReactElement, useState } from "react";
import type { Restriction, User } from "#domain/people/accounts";
import { formatDateTime } from "#values/dates";
import { Confirm } from "../../ui/confirm";
import { Message } from "../../ui/message";
import { PrivateReason, WhichUser } from "./level-and-ban";

/** Says that a user is banned or frozen. A ban that was imported, for one, has no record of who and why. */
export function RestrictionNotices({
  user,
  restrictions,
}: {
  user: User;
  restrictions: Restriction[];
}): ReactElement {
  function describe(state: string, kind: Restriction["kind"]): string {
    const found = restrictions.find((one) => one.kind === kind);
    if (!found) return `${state}.`;
    return `${state} by ${found.by} on ${formatDateTime(found.createdAt)}${found.reason ? `: ${found.reason}` : "."}`;
  }
  return (
    <div className="wrap-anywhere *:mb-4">
      {user.status === "Banned" && <Message tone="warning">{describe("Banned", "ban")}</Message>}
      {user.isBuyingFrozen && <Message tone="warning">{describe("Buying frozen", "freeze")}</Message>}
    </div>
  );
}

export function FreezeDialog({ user }: { user: User }): ReactElement {
  // Fixed when the dialog opens, so that another admin's freeze cannot turn this button into its opposite.
  const [freezing] = useState(!user.isBuyingFrozen);
  return (
    <Confirm
      title={freezing ? "Freeze buying?" : "Lift the freeze?"}
      confirmLabel={freezing ? "Freeze buying" : "Lift freeze"}
      danger={freezing}
      intent="freeze"
      values={{ to: freezing ? "frozen" : "free" }}
      fields={["reason"]}
    >
      <WhichUser user={user} />
      <p className="text-sm text-muted">
        {freezing
          ? "They cannot buy on the web, in the chat or through the API, from the wallet or by card. They can still sign in and top up. Paid orders are still delivered, and a store stays open."
          : "They can buy again at once."}
      </p>
      {freezing && <PrivateReason />}
    </Confirm>
  );
}
