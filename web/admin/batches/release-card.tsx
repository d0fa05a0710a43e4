import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Batch } from "#domain/fulfilment/batches";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { Checkbox } from "../../ui/checkbox";
import { Confirm } from "../../ui/confirm";
import { Message } from "../../ui/message";

export function ReleaseCard({ batch }: { batch: Batch }): ReactElement {
  const isConfirming = useSearchParams()[0].has("release");
  return (
    <Card title="Taken by mistake?">
      <p className="mb-3 text-sm text-muted">
        If this list went to nobody, its orders can go back to waiting.
      </p>
      <ButtonLink to="?release" variant="secondary" preventScrollReset>
        Release batch
      </ButtonLink>
      {isConfirming && (
        <Confirm
          title="Release this batch?"
          close={`/admin/batches/${batch.reference}`}
          confirmLabel="Release batch"
          intent="release"
          movesMoney
          danger
        >
          <Message tone="warning">
            Only release a list that was never sent on. Its orders are delivered afresh, at once if their
            network has a supplier, so you pay twice for any that somebody already has.
          </Message>
          <Checkbox name="neverSent" label="Nobody was sent this list" hint={`${batch.takerName} took it.`} />
        </Confirm>
      )}
    </Card>
  );
}
