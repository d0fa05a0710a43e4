import { useSearchParams } from "@remix-run/react";
import type { ComponentProps, ReactElement } from "react";
import type { Reconciliation } from "#domain/office/recovery";
import { formatCedis, plainCedis } from "#values/money";
import { describePayout } from "#values/payouts";
import { parsePhone } from "#values/phone";
import { Confirm } from "../../ui/confirm";
import { AmountField, Field, PhoneField } from "../../ui/field";
import { nameOfGuest } from "../guest-refunds/refund-words";
import { UserField } from "../users/user-field";
import { nameOf } from "./paystack-card";

const TAKEN =
  "Lower it by what she earned after the backup, since the books lack that too. What her earnings do not cover becomes a debt.";

/** The confirmation that `?step=` and `&reference=` name, while its record is still on the page. */
export function StepDialog({ state }: { state: Reconciliation }): ReactElement | null {
  const [params] = useSearchParams();
  const [step, reference] = [params.get("step"), params.get("reference") ?? ""];
  const finding = state.differences.find((one) => one.reference === reference);
  const payout = state.waitingPayouts.find((one) => one.reference === reference);
  const refund = state.owedRefunds.find((one) => one.paymentReference === reference);

  if (step === "add") return <AddDialog />;
  if (step === "book" && finding) return <BookDialog finding={finding} />;
  if (step === "leave" && finding) {
    return (
      <NoteDialog
        title="Leave it out"
        intent="leave"
        values={{ reference, kind: finding.kind }}
        confirmLabel="Leave out"
        danger
      >
        {`${nameOf(finding)}. The books stay as they are. ${
          finding.kind === "payout"
            ? "That is right if its agent joined, or earned all of it, after the backup. Otherwise she can be paid it again."
            : "The refund stays under Needs attention, where you can book it as a reversal."
        }`}
      </NoteDialog>
    );
  }
  if (step === "paid" && payout) {
    return (
      <NoteDialog title="Already paid" intent="paid" values={{ reference }} confirmLabel="Record as paid">
        {`${describePayout(payout)}, for ${payout.username}, is recorded as paid by hand. Nothing is sent, and this is final.`}
      </NoteDialog>
    );
  }
  if (!refund || (step !== "by_hand" && step !== "delivered")) return null;
  const [amount, guest] = [formatCedis(refund.amountPesewas), nameOfGuest(refund)];
  const form = { intent: "settled", values: { reference, outcome: step } };
  return step === "by_hand" ? (
    <NoteDialog title="Already paid" {...form} confirmLabel="Record as paid">
      {`${amount} is recorded as paid by hand to ${guest}. Nothing is sent, and this is final.`}
    </NoteDialog>
  ) : (
    <NoteDialog title="The guest has the bundle" {...form} confirmLabel={`Keep ${amount}`}>
      {`The refund of ${amount} to ${guest} is cancelled, and the shop keeps the payment. The books lack that order, so it earns no commission. This is final.`}
    </NoteDialog>
  );
}

function BookDialog({ finding }: { finding: Reconciliation["differences"][number] }): ReactElement {
  const { reference, agent, amountPesewas } = finding;
  // A username that reads as a number would find that number's owner.
  const user = agent && (parsePhone(agent.username).ok ? agent.phone : agent.username);
  return (
    <Confirm
      title="Book the transfer"
      intent="book"
      values={{ reference }}
      fields={["user", "amount"]}
      confirmLabel="Book as a payout"
      movesMoney
    >
      <p className="text-sm text-muted">
        {`${nameOf(finding)}. Nothing is sent, and this is final. `}
        {agent
          ? `The number suggests ${agent.username}, whose earnings here come to ${formatCedis(agent.earnedPesewas)}.`
          : "No agent is known by that number."}
      </p>
      <UserField defaultValue={user ?? undefined} />
      <AmountField
        name="amount"
        label="Take from her earnings"
        hint={TAKEN}
        defaultValue={plainCedis(amountPesewas)}
      />
    </Confirm>
  );
}

function AddDialog(): ReactElement {
  return (
    <Confirm
      title="Add a payout paid by hand"
      intent="add"
      fields={["user", "amount", "phone", "note"]}
      confirmLabel="Add as paid"
      movesMoney
    >
      <p className="text-sm text-muted">
        For one that was asked for after the backup, and so is not listed. Nothing is sent, and this is final.
      </p>
      <UserField />
      <AmountField name="amount" label="Take from her earnings" hint={`What you paid. ${TAKEN}`} />
      <PhoneField name="phone" label="Paid to" hint="Leave it empty for her own number." autoComplete="off" />
      <NoteField />
    </Confirm>
  );
}

function NoteDialog({ children, ...confirm }: ComponentProps<typeof Confirm>): ReactElement {
  return (
    <Confirm {...confirm} fields={["note"]} movesMoney>
      <p className="text-sm text-muted">{children}</p>
      <NoteField />
    </Confirm>
  );
}

function NoteField(): ReactElement {
  return (
    <Field
      name="note"
      label="Note"
      hint="How you know, such as a transaction ID. Only admins see it."
      autoComplete="off"
      required
    />
  );
}
