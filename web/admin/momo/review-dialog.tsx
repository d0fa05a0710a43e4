import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ListedMessage } from "#domain/money/top-ups";
import { formatCedis } from "#values/money";
import { Form, SubmitButton } from "../../forms/form";
import { DateTime } from "../../ui/date-time";
import { Dialog } from "../../ui/dialog";
import { Fact, Facts, MoneyFact } from "../../ui/facts";
import { Message } from "../../ui/message";
import { UserField } from "../users/user-field";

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
      <Form intent={action} values={{ id }} fields={["user"]} replace preventScrollReset>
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
        <SubmitButton>
          {action === "credit" && amountPesewas !== null ? `Credit ${formatCedis(amountPesewas)}` : "Confirm"}
        </SubmitButton>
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

type ChoiceProps = { approvals: ListedMessage["approvals"]; payer: string | undefined };

/** The top-ups that a payment could be matched to. Each that is not its payer's own carries a warning. */
function ApprovalChoice({ approvals, payer }: ChoiceProps): ReactElement {
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1.5 text-sm font-medium">Which top-up did it pay for?</legend>
      {approvals.map(({ reference, username, approvedAt, isOwn }, index) => (
        <label key={reference} className="flex min-h-11 items-center gap-3 rounded-xl border border-line p-3">
          <input
            type="radio"
            name="reference"
            value={reference}
            defaultChecked={index === 0}
            className="size-5 shrink-0"
          />
          <span className="min-w-0 text-sm wrap-anywhere">
            <b>{`${reference}, ${username}`}</b>
            <span className="block text-muted">
              Approved <DateTime at={approvedAt} />
            </span>
            {!isOwn && (
              <span className="block font-medium text-danger">
                {payer
                  ? `Another user's top-up. If this payment is from ${payer}, they will not be credited for it.`
                  : `Nothing ties this payment to ${username}. If it is another user's, they will not be credited for it.`}
              </span>
            )}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
