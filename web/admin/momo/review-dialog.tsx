import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ListedMessage } from "#domain/money/top-ups";
import { Form, SubmitButton } from "../../forms/form";
import { Dialog } from "../../ui/dialog";
import { Fact, Facts, MoneyFact } from "../../ui/facts";
import { Message } from "../../ui/message";
import { UserField } from "../users/user-field";
import { ApprovalChoice } from "./approval-choice";

export const ACTIONS = {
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
type Action = keyof typeof ACTIONS;

export function actionsFor({ reason, mayCredit, mayUnbind, approvals, trust }: ListedMessage): Action[] {
  const offered: Record<Action, boolean> = {
    credit: mayCredit,
    bind: approvals.length > 0,
    unbind: mayUnbind,
    confirm: reason !== null && trust !== "trusted" && trust !== "ignored",
    dismiss: reason !== null,
  };
  return (Object.keys(ACTIONS) as Action[]).filter((action) => offered[action]);
}

/** Open while the URL names a listed `message` and, as `deed`, an action that it offers. */
export function ReviewDialog({ messages }: { messages: ListedMessage[] }): ReactElement | null {
  const [params] = useSearchParams();
  const message = messages.find(({ id }) => String(id) === params.get("message"));
  const action = message && actionsFor(message).find((offered) => offered === params.get("deed"));
  if (!message || !action) return null;
  const { id, amountPesewas, transactionId, payerName, user, approvals, trust, topUpReference } = message;
  const [approval] = approvals;
  return (
    <Dialog title={ACTIONS[action].label} close={reviewListAddress(params)}>
      <Form intent={action} fields={["user"]} replace preventScrollReset>
        <input type="hidden" name="id" value={id} />
        {action === "unbind" && <input type="hidden" name="reference" value={topUpReference ?? ""} />}
        {action === "credit" && <UserField defaultValue={user?.phone} />}
        <Facts boxed>
          {amountPesewas !== null && <MoneyFact label="Amount" pesewas={amountPesewas} />}
          {payerName && <Fact label="Payer">{payerName}</Fact>}
          {transactionId && <Fact label="Transaction ID">{transactionId}</Fact>}
          {(action === "credit" || action === "bind") && user && (
            <Fact label="Likely user">{user.username}</Fact>
          )}
          {action === "unbind" && <Fact label="Top-up">{`${topUpReference}, ${user?.username}`}</Fact>}
        </Facts>
        {action === "bind" && <ApprovalChoice approvals={approvals} payer={user?.username} />}
        <p className="text-sm text-muted">{ACTIONS[action].effect}</p>
        {action === "credit" && approval && (
          <Message tone="warning">
            {`Top-up ${approval.reference} of ${approval.username} was approved for this amount. If this is its payment, do not credit it again.`}
          </Message>
        )}
        {action !== "dismiss" && action !== "unbind" && trust !== "trusted" && (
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

/** The list's URL without the parameters of any dialog. */
export function reviewListAddress(params: URLSearchParams): string {
  const kept = new URLSearchParams([...params].filter(([name]) => !DIALOG_PARAMS.includes(name)));
  return `/admin/momo${String(kept) && `?${kept}`}`;
}
