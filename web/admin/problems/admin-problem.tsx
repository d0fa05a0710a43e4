import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Order } from "#domain/selling/orders";
import type { Problem } from "#domain/selling/problems";
import { holdWarning } from "#values/holders";
import { whereTheirPriceGoes } from "#values/refunds";
import { isOpen } from "#values/statuses";
import { Thread } from "../../problems/thread";
import { Card } from "../../ui/card";
import { Checkbox } from "../../ui/checkbox";
import { Confirm } from "../../ui/confirm";
import { Field, Textarea } from "../../ui/field";
import { Message } from "../../ui/message";
import { RowButton } from "../lists/list-parts";

type Props = {
  order: Pick<Order, "userId" | "username" | "status" | "holderKind" | "isRefunded">;
  problem: Problem;
};

export function AdminProblem({ order, problem }: Props): ReactElement {
  return (
    <Card title="Problem">
      <Thread notes={problem.notes} buyer={order.username} />
      {problem.status === "open" && (
        <div className="mt-4 flex flex-wrap gap-2">
          <RowButton opens={{ problem: "reply" }} variant="soft">
            Reply
          </RowButton>
          <RowButton opens={{ problem: "close" }} variant="secondary">
            Close problem
          </RowButton>
          <RowButton opens={{ problem: "refund" }} variant="softDanger" disabled={order.isRefunded}>
            Refund and close
          </RowButton>
        </div>
      )}
      <AnswerDialog order={order} />
    </Card>
  );
}

function AnswerDialog({ order }: Pick<Props, "order">): ReactElement | null {
  const answer = useSearchParams()[0].get("problem");

  if (answer === "reply" || answer === "close") {
    const isReply = answer === "reply";
    return (
      <Confirm
        title={isReply ? "Reply to the buyer" : "Close this problem?"}
        confirmLabel={isReply ? "Send reply" : "Close problem"}
        values={{ answer }}
        fields={["message"]}
      >
        <Textarea
          name="message"
          label={isReply ? "Message" : "Message (optional)"}
          hint={isReply ? "The buyer sees it. The problem stays open." : "The buyer sees it. No money moves."}
          rows={4}
        />
      </Confirm>
    );
  }
  if (answer !== "refund") return null;
  const isHeld = isOpen(order.status) && holdWarning(order.holderKind) !== undefined;
  return (
    <Confirm
      title="Refund this order?"
      confirmLabel="Refund and close"
      values={{ answer }}
      fields={["reason"]}
      danger
    >
      <p className="text-sm text-muted">
        {`${isOpen(order.status) ? "The order is rejected. " : ""}${whereTheirPriceGoes([order])} This is final.`}
      </p>
      <Field name="reason" label="Reason" hint="The buyer sees it." autoComplete="off" required />
      {isHeld && (
        <>
          <Message tone="warning">{holdWarning(order.holderKind)}</Message>
          <Checkbox name="force" label="Refund it anyway" />
        </>
      )}
    </Confirm>
  );
}
