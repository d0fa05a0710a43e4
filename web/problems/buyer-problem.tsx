import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Problem } from "#domain/selling/problems";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Confirm } from "../ui/confirm";
import { Textarea } from "../ui/field";
import { CauseChoice } from "./cause-choice";
import { Thread } from "./thread";

type Props = { reference: string; problem: Problem | null };

/** The problem card on a receipt: the messages so far, and a button to report a problem or add to it. */
export function BuyerProblem({ reference, problem }: Props): ReactElement {
  const isWriting = useSearchParams()[0].has("problem");
  const isOpen = problem?.status === "open";
  const title = isOpen ? "Add a message" : "Report a problem";
  return (
    <Card title={problem ? "Your problem" : "Something wrong?"}>
      <div className="grid grid-cols-1 gap-3">
        {problem && <Thread notes={problem.notes} buyer="You" />}
        {isOpen && <p className="text-sm text-muted">This is open. The shop's answers show here.</p>}
        <ButtonLink to="?problem" variant="secondary" preventScrollReset>
          {title}
        </ButtonLink>
      </div>
      {isWriting && (
        <Confirm
          title={title}
          close={`/home/orders/${reference}`}
          confirmLabel="Send to the shop"
          intent={isOpen ? "add" : "report"}
          fields={["message"]}
        >
          {!isOpen && <CauseChoice />}
          <Textarea
            name="message"
            label={isOpen ? "Message" : "What went wrong?"}
            hint="The shop's staff read it. Never share your password or mobile-money PIN."
            rows={isOpen ? 4 : 2}
            required={isOpen}
          />
        </Confirm>
      )}
    </Card>
  );
}
