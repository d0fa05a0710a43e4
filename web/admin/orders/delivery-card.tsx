import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { AttemptDetails, DeliveryDetails } from "#domain/fulfilment/delivery";
import type { ShownOrder } from "#domain/selling/orders";
import { isOpen } from "#values/statuses";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { Confirm } from "../../ui/confirm";
import { Select } from "../../ui/field";
import { Message } from "../../ui/message";
import { RowButton } from "../lists/list-parts";
import { AttemptList } from "./attempt-list";
import { MoveSummary } from "./move-dialog";

type Props = { order: ShownOrder; delivery: DeliveryDetails };

/** An order's attempts, with the next actions that are safe for it. */
export function DeliveryCard({ order, delivery }: Props): ReactElement | null {
  const { attempts, choices, queue } = delivery;
  const isFree = isOpen(order.status) && order.holderKind === null;
  const holder = isOpen(order.status) && attempts.find(({ reference }) => reference === order.holderId);
  if (attempts.length === 0 && !(isFree && choices.length > 0)) return null;
  const opener = (step: string, label: string): ReactElement => (
    <RowButton opens={{ step }} variant="soft">
      {label}
    </RowButton>
  );
  return (
    <Card title="Delivery">
      <div className="grid gap-4">
        {isFree && <p className="text-sm">{describeQueue(queue)}</p>}
        {holder && !holder.canLookUp && (
          <p className="text-sm">{`${holder.supplierLabel} does not report deliveries. Ask them, then record what they say.`}</p>
        )}
        <div className="flex flex-wrap items-start gap-2 empty:hidden">
          {isFree && choices.length > 0 && opener("send", attempts[0] ? "Send again" : "Send to a supplier")}
          {isFree && <ActionButton order={order} intent="by_hand" label="Take by hand" />}
          {attempts[0]?.canLookUp && <ActionButton order={order} intent="look_up" label="Look up now" />}
          {holder && opener(`delivered:${holder.number}`, "It was delivered")}
          {holder && opener(`not_bought:${holder.number}`, "It was not bought")}
        </div>
        {attempts.length > 0 && <AttemptList attempts={attempts} />}
      </div>
    </Card>
  );
}

/** The confirmation that `?step=` names. It has the attempt's number, so it cannot apply to a later one. */
export function DeliveryDialog({ order, delivery }: Props): ReactElement | null {
  const [step, number] = useSearchParams()[0].get("step")?.split(":") ?? [];
  const attempt = delivery.attempts.find((one) => String(one.number) === number);
  if (step === "send") return <SendDialog order={order} delivery={delivery} />;
  if (!attempt || (step !== "delivered" && step !== "not_bought")) return null;
  return <FindingDialog order={order} attempt={attempt} finding={step} />;
}

function describeQueue(queue: DeliveryDetails["queue"]): string {
  if (!queue) return "No supplier has this order. It waits for an admin.";
  if (queue.isShopClosed) return `The shop is closed. It goes to ${queue.supplierLabel} after opening.`;
  return queue.isStopped
    ? `It goes to ${queue.supplierLabel} when sending resumes. The network is paused, or the supplier is out of funds or busy.`
    : `It is queued for ${queue.supplierLabel}.`;
}

type ButtonProps = { order: ShownOrder; intent: string; label: string };

function ActionButton({ order, intent, label }: ButtonProps): ReactElement {
  return (
    <Form intent={intent} values={{ order: order.reference }} replace preventScrollReset>
      <SubmitButton variant="secondary" size="small">
        {label}
      </SubmitButton>
    </Form>
  );
}

function SendDialog({ order, delivery }: Props): ReactElement {
  return (
    <Confirm
      title="Send this order to a supplier?"
      confirmLabel="Send order"
      intent="send"
      fields={["supplier"]}
      values={{ order: order.reference }}
    >
      <MoveSummary orders={[order]} />
      <Select
        name="supplier"
        label="Supplier"
        defaultValue={delivery.attempts[0]?.supplier}
        options={delivery.choices.map(({ name, label }) => [name, label])}
      />
    </Confirm>
  );
}

type FindingProps = { order: ShownOrder; attempt: AttemptDetails; finding: "delivered" | "not_bought" };

function FindingDialog({ order, attempt, finding }: FindingProps): ReactElement {
  const isDelivered = finding === "delivered";
  return (
    <Confirm
      title={isDelivered ? "Was it delivered?" : "Is it certain that it was not bought?"}
      confirmLabel={isDelivered ? "Complete order" : "Mark as not bought"}
      intent={finding}
      danger={!isDelivered}
      values={{ order: order.reference, attempt: attempt.reference }}
    >
      <MoveSummary orders={[order]} />
      {isDelivered ? (
        <p className="text-sm text-muted">The order is completed and the buyer is told. This is final.</p>
      ) : (
        <Message tone="warning">
          {`Ask ${attempt.supplierLabel} about ${attempt.supplierReference} first. The order can then be sent again or refunded, and if they do deliver it, the shop pays twice.`}
        </Message>
      )}
    </Confirm>
  );
}
