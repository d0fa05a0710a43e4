import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ListedMessage } from "#domain/momo/overview";
import { Dialog } from "../../ui/dialog";
import { Fact, Facts } from "../../ui/facts";
import { Form, SubmitButton } from "../../ui/form";
import { Message } from "../../ui/message";
import { Money } from "../../ui/money";
import { UserField } from "../user-field";

export const DEEDS = {
  credit: {
    label: "Credit a user",
    effect: "The amount goes into this user's wallet, whatever the ceilings.",
  },
  bind: { label: "Already approved", effect: "It is recorded as that top-up's payment. No money moves." },
  confirm: {
    label: "It is genuine",
    effect:
      "It is trusted, and so are the messages that follow from it. Those with a code or a claim are credited.",
  },
  dismiss: { label: "Dismiss", effect: "It leaves the list, and can no longer be claimed or credited." },
} as const;
type Deed = keyof typeof DEEDS;

export function deedsFor({ reason, mayCredit, approval, trust }: ListedMessage): Deed[] {
  const offered: Record<Deed, boolean> = {
    credit: mayCredit,
    bind: approval !== null,
    confirm: trust !== "trusted" && trust !== "ignored",
    dismiss: true,
  };
  return reason === null ? [] : (Object.keys(DEEDS) as Deed[]).filter((deed) => offered[deed]);
}

/** Open while the address names a listed message and a deed that it offers. */
export function ReviewDialog({ messages }: { messages: ListedMessage[] }): ReactElement | null {
  const [params] = useSearchParams();
  const message = messages.find(({ id }) => String(id) === params.get("message"));
  const deed = message && deedsFor(message).find((offered) => offered === params.get("deed"));
  if (!message || !deed) return null;
  const { id, amountPesewas, transactionId, payerName, user, approval, trust } = message;
  return (
    <Dialog title={DEEDS[deed].label} close={reviewListAddress(params)}>
      <Form intent={deed} fields={["user"]} replace preventScrollReset>
        <input type="hidden" name="id" value={id} />
        {deed === "bind" && <input type="hidden" name="reference" value={approval?.reference} />}
        {deed === "credit" && <UserField defaultValue={user?.phone} />}
        <Facts boxed>
          {amountPesewas !== null && (
            <Fact label="Amount">
              <Money pesewas={amountPesewas} />
            </Fact>
          )}
          {payerName && <Fact label="Payer">{payerName}</Fact>}
          {transactionId && <Fact label="Transaction ID">{transactionId}</Fact>}
          {deed === "credit" && user && <Fact label="Likely user">{user.username}</Fact>}
          {deed === "bind" && <Fact label="Top-up">{`${approval?.reference}, ${approval?.username}`}</Fact>}
        </Facts>
        <p className="text-sm text-muted">{DEEDS[deed].effect}</p>
        {deed === "credit" && approval && (
          <Message tone="warning">
            {`Top-up ${approval.reference} of ${approval.username} was approved for this amount. If this is its payment, do not credit it again.`}
          </Message>
        )}
        {deed !== "dismiss" && trust !== "trusted" && (
          <Message tone="warning">
            Anyone can send a text like this. Find it in the account's own statement first.
          </Message>
        )}
        <SubmitButton>Confirm</SubmitButton>
      </Form>
    </Dialog>
  );
}

/** The list as it was before the dialog opened. */
export function reviewListAddress(params: URLSearchParams): string {
  const kept = new URLSearchParams([...params].filter(([name]) => name !== "deed" && name !== "message"));
  return `/admin/momo${String(kept) && `?${kept}`}`;
}
