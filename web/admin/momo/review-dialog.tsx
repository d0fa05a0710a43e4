import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ListedMessage } from "#domain/money/momo/overview";
import { Form, SubmitButton } from "../../forms/form";
import { Dialog } from "../../ui/dialog";
import { Fact, Facts } from "../../ui/facts";
import { Message } from "../../ui/message";
import { Money } from "../../ui/money";
import { UserField } from "../users/user-field";
import { ApprovalChoice } from "./approval-choice";

export const DEEDS = {
  credit: {
    label: "Credit a user",
    effect: "The amount goes into this user's wallet, whatever the ceilings.",
  },
  bind: {
    label: "Already approved",
    effect: "It is recorded as that top-up's payment. No money moves, and nobody can then claim it.",
  },
  unbind: {
    label: "Undo the match",
    effect:
      "No money moves, and the top-up stays approved. The message goes back to review, where only an admin can credit it.",
  },
  confirm: {
    label: "It is genuine",
    effect:
      "It is trusted, and so are the messages that follow from it. Those with a code or a claim are credited.",
  },
  dismiss: { label: "Dismiss", effect: "It leaves the list, and can no longer be claimed or credited." },
} as const;
type Deed = keyof typeof DEEDS;

export function deedsFor({ reason, mayCredit, mayUnbind, approvals, trust }: ListedMessage): Deed[] {
  const offered: Record<Deed, boolean> = {
    credit: mayCredit,
    bind: approvals.length > 0,
    unbind: mayUnbind,
    confirm: reason !== null && trust !== "trusted" && trust !== "ignored",
    dismiss: reason !== null,
  };
  return (Object.keys(DEEDS) as Deed[]).filter((deed) => offered[deed]);
}

/** Open while the address names a listed message and a deed that it offers. */
export function ReviewDialog({ messages }: { messages: ListedMessage[] }): ReactElement | null {
  const [params] = useSearchParams();
  const message = messages.find(({ id }) => String(id) === params.get("message"));
  const deed = message && deedsFor(message).find((offered) => offered === params.get("deed"));
  if (!message || !deed) return null;
  const { id, amountPesewas, transactionId, payerName, user, approvals, trust, topUpReference } = message;
  const [approval] = approvals;
  return (
    <Dialog title={DEEDS[deed].label} close={reviewListAddress(params)}>
      <Form intent={deed} fields={["user"]} replace preventScrollReset>
        <input type="hidden" name="id" value={id} />
        {deed === "unbind" && <input type="hidden" name="reference" value={topUpReference ?? ""} />}
        {deed === "credit" && <UserField defaultValue={user?.phone} />}
        <Facts boxed>
          {amountPesewas !== null && (
            <Fact label="Amount">
              <Money pesewas={amountPesewas} />
            </Fact>
          )}
          {payerName && <Fact label="Payer">{payerName}</Fact>}
          {transactionId && <Fact label="Transaction ID">{transactionId}</Fact>}
          {(deed === "credit" || deed === "bind") && user && <Fact label="Likely user">{user.username}</Fact>}
          {deed === "unbind" && <Fact label="Top-up">{`${topUpReference}, ${user?.username}`}</Fact>}
        </Facts>
        {deed === "bind" && <ApprovalChoice approvals={approvals} payer={user?.username} />}
        <p className="text-sm text-muted">{DEEDS[deed].effect}</p>
        {deed === "credit" && approval && (
          <Message tone="warning">
            {`Top-up ${approval.reference} of ${approval.username} was approved for this amount. If this is its payment, do not credit it again.`}
          </Message>
        )}
        {deed !== "dismiss" && deed !== "unbind" && trust !== "trusted" && (
          <Message tone="warning">
            Anyone can send a text like this. Find it in the account's own statement first.
          </Message>
        )}
        <SubmitButton>Confirm</SubmitButton>
      </Form>
    </Dialog>
  );
}

const DIALOG_PARAMS = ["deed", "message", "reversal", "payment"];

/** The list as it was before a dialog opened. */
export function reviewListAddress(params: URLSearchParams): string {
  const kept = new URLSearchParams([...params].filter(([name]) => !DIALOG_PARAMS.includes(name)));
  return `/admin/momo${String(kept) && `?${kept}`}`;
}
