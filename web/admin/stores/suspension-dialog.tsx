import type { ReactElement } from "react";
import type { ListedStore } from "#domain/office/stores";
import { Confirm } from "../../ui/confirm";
import { Fact, Facts } from "../../ui/facts";
import { Textarea } from "../../ui/field";

export function SuspensionDialog({
  store,
  isSuspending,
}: {
  store: ListedStore;
  isSuspending: boolean;
}): ReactElement {
  const verb = isSuspending ? "Suspend" : "Restore";
  return (
    <Confirm
      title={`${verb} this store?`}
      confirmLabel={`${verb} store`}
      danger={isSuspending}
      intent={isSuspending ? "suspend" : "restore"}
      values={{ id: store.id }}
      fields={["reason"]}
    >
      <Facts boxed>
        <Fact label="Store">{store.name}</Fact>
        <Fact label="Agent">{store.agent.username}</Fact>
        {store.suspendedReason && <Fact label="Suspended for">{store.suspendedReason}</Fact>}
      </Facts>
      <p className="text-sm text-muted">
        {isSuspending
          ? "It stops selling at once, and the agent's earnings are frozen. Orders that are paid for are still delivered, and the agent can still buy from their wallet."
          : "It can sell again, and the agent's earnings can be moved and paid out."}
      </p>
      {isSuspending && (
        <Textarea name="reason" label="Reason" hint="The agent sees it. Guests do not." rows={2} />
      )}
    </Confirm>
  );
}
