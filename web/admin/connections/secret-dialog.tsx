import type { ReactElement } from "react";
import type { ConnectionView } from "#domain/office/connections";
import { connectionsPath } from "#values/connections";
import { useAnswer } from "../../forms/use-answer";
import { Confirm } from "../../ui/confirm";
import { CloseButton, Dialog } from "../../ui/dialog";
import { Message } from "../../ui/message";
import type { ShownSecret } from "./actions.server";
import { CopyLine } from "./copy-line";
import { PROOF_FIELDS, ProofFields, type Prover } from "./proof-fields";

type Props = { intent: "make" | "show"; service: ConnectionView; prover: Prover };

/** For a secret that the shop makes and the owner copies to the service. It is on the screen until this closes. */
export function SecretDialog({ intent, service, prover }: Props): ReactElement {
  const { name, label, version, keyFrom, webhookUrl } = service;
  const answer = useAnswer<ShownSecret>();
  const title = `${label} secret`;
  if (answer && "secret" in answer) {
    return (
      <Dialog title={title} close={connectionsPath}>
        <div className="flex flex-col gap-4">
          <CopyLine label="Secret" text={answer.secret} what="the secret" />
          {webhookUrl && <CopyLine label="Webhook address" text={webhookUrl} what="the address" />}
          <p className="text-sm text-muted">
            Paste both into the forwarding app, and nowhere else: whoever has the secret can forge a payment.
          </p>
          <CloseButton close={connectionsPath}>Done</CloseButton>
        </div>
      </Dialog>
    );
  }
  const isNew = intent === "make";
  return (
    <Confirm
      title={title}
      intent={intent}
      values={{ service: name, version }}
      fields={PROOF_FIELDS}
      confirmLabel={isNew ? "Make a secret" : "Show it"}
      movesMoney={isNew}
    >
      <p>
        {isNew
          ? "The shop makes it, and you copy it to the forwarding app."
          : "Every admin is told that you saw it."}
      </p>
      {isNew && keyFrom && (
        <Message tone="warning">
          The present secret stops working, and texts are refused until the app has the new one.
        </Message>
      )}
      <ProofFields {...prover} />
    </Confirm>
  );
}
