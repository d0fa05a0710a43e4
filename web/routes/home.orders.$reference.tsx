import { useLoaderData, useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { getDeliveryOutlook, orderNotices } from "#domain/fulfilment/delivery-times";
import { getOrderNewNumberWait } from "#domain/fulfilment/number-check";
import { getOrderPayment } from "#domain/selling/checkout";
import { type BuyerOrder, cancelOrder, getReceipt } from "#domain/selling/orders";
import { addToProblem, getProblem, reportProblem } from "#domain/selling/problems";
import { afa } from "#values/networks";
import { shownStatus } from "#values/outcomes";
import { formatPhone } from "#values/phone";
import { describeRefund } from "#values/refunds";
import { orderText } from "#values/share-text";
import { plural } from "#values/text";
import { buyPath, NetworkName } from "../buying/network-look";
import { StrayRefusal } from "../forms/stray-refusal";
import { valueOrErrorPage } from "../http/refusal.server";
import { forUsers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { CancelDialog } from "../orders/cancel-dialog";
import { CardPaymentFacts } from "../orders/card-payment-facts";
import { OrderStatus } from "../orders/order-status";
import { RegistrationFacts } from "../orders/registration-facts";
import { Timeline } from "../orders/timeline";
import { WaitMessages } from "../orders/wait-messages";
import { BuyerProblem } from "../problems/buyer-problem";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { CopyButton } from "../ui/copy-button";
import { DateFact, Fact, Facts, LinkFact } from "../ui/facts";
import { Money } from "../ui/money";
import { PageHeader } from "../ui/page-header";
import { ShareButtons } from "../ui/share-buttons";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Receipt");
export const handle: LiveHandle<typeof loader> = {
  live: ["deliveryTimesUpdated"],
  subject: ({ order }) => order.reference,
};

export const loader = forUsers.loader(async ({ shop, user, params }) => {
  const name = params.reference ?? "";
  const [found, outlook, newNumber, problem, payment] = await Promise.all([
    getReceipt(shop, user, name),
    getDeliveryOutlook(shop),
    getOrderNewNumberWait(shop, user, name),
    getProblem(shop, user, name),
    getOrderPayment(shop, user, name),
  ]);
  const receipt = valueOrErrorPage(found);
  const notices = orderNotices(outlook, [receipt.order], newNumber);
  return {
    ...receipt,
    notices,
    payment,
    problem: valueOrErrorPage(problem),
    isOwn: receipt.order.userId === user.id,
  };
});

const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("cancel"), idempotencyKey: z.string() }),
  z.object({ intent: z.enum(["report", "add"]), message: z.string(), cause: z.string().optional() }),
]);

export const action = forUsers.action(schema, async ({ shop, user, params, input, refuse, finish }) => {
  const name = params.reference ?? "";
  if (input.intent !== "cancel") {
    const send = input.intent === "add" ? addToProblem : reportProblem;
    const sent = await send(shop, user, name, input.message, input.cause);
    if (!sent.ok) return refuse(sent);
    return finish(`/home/orders/${sent.value.orderReference}`, "Sent to the shop.");
  }
  const cancelled = await cancelOrder(shop, user, name, input);
  if (!cancelled.ok) return refuse(cancelled);
  const { reference } = cancelled.value;
  const message = `Order cancelled. ${describeRefund(cancelled.value, "is back in")}`;
  return finish(`/home/orders/${reference}`, message);
});

export default function Receipt(): ReactElement {
  const { order, notices, timeline, registration, payment, problem, isOwn } = useLoaderData<typeof loader>();
  const isCancelling = useSearchParams()[0].has("cancel");
  return (
    <>
      <PageHeader title="Receipt" back={{ to: "/home/my-transactions", label: "Transactions" }} />
      <div className="grid items-start gap-4 md:grid-cols-2">
        <Card className="pb-2">
          <div
            aria-live="polite"
            className="flex flex-col items-center gap-2 border-b border-dashed border-line pb-5 text-center"
          >
            <OrderStatus order={order} />
            <Money pesewas={order.pricePesewas} className="text-3xl font-bold tracking-tight" />
            <p className="text-sm text-muted">{describeStatus(order)}</p>
            <WaitMessages notices={notices} />
          </div>
          <Facts>
            <Fact label="Beneficiary">{formatPhone(order.receiver)}</Fact>
            {order.customerName && <Fact label="Customer">{order.customerName}</Fact>}
            <Fact label="Network">
              <NetworkName network={order.network} />
            </Fact>
            <Fact label="Package">{order.offer}</Fact>
            {registration && <RegistrationFacts of={registration} />}
            {payment && <CardPaymentFacts payment={payment} area={isOwn ? "home" : "admin"} />}
            <Fact label="Reference">
              {order.reference}
              <CopyButton text={order.reference} what="the reference" />
            </Fact>
            {order.lotSize > 1 && (
              <LinkFact
                label="List"
                to={`/home/lots/${order.lot}`}
                text={`All ${plural(order.lotSize, "order")}`}
              />
            )}
            <Fact label="ID">{`#${order.id}`}</Fact>
            <DateFact label="Date" at={order.createdAt} />
          </Facts>
          {order.network !== afa && (
            <ButtonLink to={buyPath(order.network, order)} variant="soft" className="mt-2 mb-3 w-full">
              Buy again
            </ButtonLink>
          )}
          {order.canCancel && (
            <ButtonLink to="?cancel" variant="softDanger" className="mb-3 w-full" preventScrollReset>
              Cancel order
            </ButtonLink>
          )}
        </Card>
        <div className="grid grid-cols-1 gap-4">
          <Card title="Timeline">
            <Timeline entries={timeline} order={order} />
          </Card>
          {isOwn && <BuyerProblem reference={order.reference} problem={problem} />}
          <Card title="For your customer">
            <p className="-mt-3 mb-3 text-sm text-muted">
              The bundle, number and status, without your price.
            </p>
            <div className="flex flex-wrap gap-2 *:grow">
              <ShareButtons text={orderText(order)} what="this order" />
            </div>
          </Card>
        </div>
      </div>
      {isCancelling && <CancelDialog order={order} payment={payment} />}
      <StrayRefusal />
    </>
  );
}

function describeStatus(order: BuyerOrder): string {
  const { isRefunded, isRedelivering, isCancelled } = order;
  if (isRefunded)
    return `${isCancelled ? "Cancelled" : "Not delivered"}. ${describeRefund(order, "was returned to")}`;
  if (isRedelivering) return "It did not arrive, so it is being sent again at no charge.";
  const beingSent = "Paid, and being sent. It has not been delivered yet.";
  return {
    pending: "Paid, and waiting to be sent. It has not been delivered yet.",
    sending: beingSent,
    processing: beingSent,
    completed: "Delivered.",
    rejected: "Not delivered.",
    cancelled: "Cancelled.",
  }[shownStatus(order)];
}
