import { Link, useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { AttemptDetails, DeliveryDetails } from "#domain/fulfilment/delivery";
import type { ShownOrder } from "#domain/selling/orders";
import { unknownsPath } from "#values/incidents";
import { isOpen } from "#values/statuses";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { Confirm } from "../../ui/confirm";
import { Select } from "../../ui/field";
import { Message } from "../../ui/message";
import { RowButton } from "../lists/list-parts";
import { AttemptList } from "./attempt-list";
import { GiveBackDialog } from "./give-back-dialog";
import { MoveSummary } from "./move-dialog";
import { toCompletePath } from "./order-moves";

export type DeliveryProps = { order: ShownOrder; delivery: DeliveryDetails };

/** An order's attempts, with the next actions that are safe for it. */
export function DeliveryCard({ order, delivery }: DeliveryProps): ReactElement | null {
  const { attempts, choices, queue } = delivery;
  const isFree = isOpen(order.status) && order.holderKind === null;
  const canGiveBack = isOpen(order.status) && order.holderKind === "person" && queue.routeLabels.length > 0;
  const holder = holderOf({ order, delivery });
  if (attempts.length === 0 && !canGiveBack && !(isFree && choices.length > 0)) return null;
  const opener = (step: string, label: string): ReactElement => (
    <RowButton opens={{ step }} variant="soft">
      {label}
    </RowButton>
  );
  return (
    <Card title="Delivery">
      <div className="grid gap-4">
        {isFree && <p className="text-sm">{describeQueue(queue)}</p>}
        {canGiveBack && <p className="text-sm">It was taken by hand, so no supplier is sent it.</p>}
        {holder && <HolderNote holder={holder} />}
        <div className="flex flex-wrap items-start gap-2 empty:hidden">
          {isFree && choices.length > 0 && opener("send", attempts[0] ? "Send again" : "Send to a supplier")}
          {isFree && <ActionButton order={order} intent="by_hand" label="Take by hand" />}
          {canGiveBack && opener("give_back", "Give back to its route")}
          {attempts[0]?.canLookUp && <ActionButton order={order} intent="look_up" label="Look up now" />}
          {holder && opener(`delivered:${holder.version}`, "It was delivered")}
          {holder && opener(`not_bought:${holder.version}`, "It was not bought")}
        </div>
        {attempts.length > 0 && <AttemptList attempts={attempts} />}
      </div>
    </Card>
  );
}

/** The confirmation that `?step=` names. A finding's has the attempt's version, so it cannot apply to a later send. */
export function DeliveryDialog({ order, delivery }: DeliveryProps): ReactElement | null {
  const [step, version = ""] = useSearchParams()[0].get("step")?.split(":") ?? [];
  const attempt = delivery.attempts.find(({ reference }) => version.startsWith(`${reference}.`));
  if (step === "send") return <SendDialog order={order} delivery={delivery} />;
  if (step === "give_back")
    return <GiveBackDialog movable={order.holderKind === "person" ? [order] : []} skipped={[]} />;
  if (!attempt || (step !== "delivered" && step !== "not_bought")) return null;
  return <FindingDialog order={order} attempt={{ ...attempt, version }} finding={step} />;
}

/** The attempt that holds an open order. */
export function holderOf({ order, delivery }: DeliveryProps): AttemptDetails | undefined {
  return delivery.attempts.find(({ reference }) => isOpen(order.status) && reference === order.holderId);
}

function describeQueue({ supplierLabel, reasons }: DeliveryDetails["queue"]): string {
  const where = supplierLabel
    ? `It is queued for ${supplierLabel}.`
    : "No supplier has this order. It waits for an admin.";
  return [where, ...reasons].join(" ");
}

/** Says when an admin must ask the supplier, and leads to its other orders of which that is so. */
function HolderNote({ holder }: { holder: AttemptDetails }): ReactElement | null {
  const { supplier, supplierLabel, state, neverReports } = holder;
  const isUnknown = state === "unknown";
  if (!isUnknown && !neverReports) return null;
  return (
    <p className="text-sm">
      {neverReports
        ? `${supplierLabel} does not report deliveries. Ask them, then record what they say. `
        : `It is not known whether ${supplierLabel} bought it, so no other supplier is sent it. `}
      <Link className="link" to={isUnknown ? unknownsPath(supplier) : toCompletePath(supplier)}>
        {isUnknown ? "See all its unknown orders" : "Complete its orders together"}
      </Link>
    </p>
  );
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

function SendDialog({ order, delivery }: DeliveryProps): ReactElement {
  const { routeLabels } = delivery.queue;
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
        defaultValue={routeLabels.length > 0 ? "" : delivery.attempts[0]?.supplier}
        options={delivery.choices.map(({ name, label }) => [name, label])}
      >
        {routeLabels.length > 0 && <option value="">{`Its route: ${routeLabels.join(", then ")}`}</option>}
      </Select>
    </Confirm>
  );
}

type FindingProps = { order: ShownOrder; attempt: AttemptDetails; finding: "delivered" | "not_bought" };

export function FindingDialog({ order, attempt, finding }: FindingProps): ReactElement {
  const isDelivered = finding === "delivered";
  return (
    <Confirm
      title={isDelivered ? "Was it delivered?" : "Is it certain that it was not bought?"}
      confirmLabel={isDelivered ? "Complete order" : "Mark as not bought"}
      intent={finding}
      danger={!isDelivered}
      values={{ order: order.reference, attempt: attempt.version }}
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
