import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { listOrderBatches } from "#domain/fulfilment/batches";
import { getDeliveryDetails } from "#domain/fulfilment/delivery";
import { isAdmin } from "#domain/people/accounts";
import { getOrderPayment, getOrderRefund } from "#domain/selling/checkout";
import { type AfaDetails, getOrderDetails, revealAfaDetails } from "#domain/selling/orders";
import { getProblem } from "#domain/selling/problems";
import { GuestRefundCard } from "../admin/guest-refunds/refund-card";
import { AfaCard } from "../admin/orders/afa-card";
import { DeliveryCard, DeliveryDialog } from "../admin/orders/delivery-card";
import { orderActionSchema, runOrderAction } from "../admin/orders/order-action.server";
import { OrderActions, OrderDialog } from "../admin/orders/order-actions";
import { OrderFacts } from "../admin/orders/order-facts";
import { AdminProblem } from "../admin/problems/admin-problem";
import { StrayRefusal } from "../forms/stray-refusal";
import { useAnswer } from "../forms/use-answer";
import { valueOrErrorPage } from "../http/refusal.server";
import { forStaff } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { CardPaymentFacts } from "../orders/card-payment-facts";
import { Timeline } from "../orders/timeline";
import { Card } from "../ui/card";
import { Facts } from "../ui/facts";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Order");
export const handle: LiveHandle<typeof loader> = {
  live: ["attentionUpdated", "paymentsUpdated", "suppliersUpdated"],
  subject: ({ order }) => order.reference,
};

export const loader = forStaff.loader(async ({ shop, admin, params }) => {
  const name = params.reference ?? "";
  const [file, delivery, problem, batches, payment, guestRefund] = await Promise.all([
    getOrderDetails(shop, admin, name),
    getDeliveryDetails(shop, admin, name),
    getProblem(shop, admin, name),
    listOrderBatches(shop, admin, name),
    getOrderPayment(shop, admin, name),
    getOrderRefund(shop, admin, name),
  ]);
  return {
    ...valueOrErrorPage(file),
    delivery: valueOrErrorPage(delivery),
    problem: valueOrErrorPage(problem),
    batches: valueOrErrorPage(batches),
    payment,
    guestRefund,
    isStaff: !isAdmin(admin),
  };
});

const schema = z.union([z.object({ intent: z.literal("reveal") }), orderActionSchema]);

export const action = forStaff.action(schema, async (post) => {
  const { shop, admin, params, input, refuse, finish } = post;
  if ("intent" in input && input.intent === "reveal") {
    const revealed = await revealAfaDetails(shop, admin, params.reference ?? "");
    return revealed.ok ? { revealed: revealed.value } : refuse(revealed);
  }
  const done = await runOrderAction({ ...post, input });
  return done.ok ? finish(`/admin/orders/${done.value.reference}`, done.value.message) : refuse(done);
});

export default function OrderRoute(): ReactElement {
  // The key keeps one person's revealed details off the next order's page.
  return <OrderPage key={useLoaderData<typeof loader>().order.reference} />;
}

function OrderPage(): ReactElement {
  const { order, timeline, registration, delivery, problem, batches, payment, guestRefund, isStaff } =
    useLoaderData<typeof loader>();
  const answer = useAnswer<{ revealed: AfaDetails }>();
  const revealed = answer && "revealed" in answer ? answer.revealed : undefined;
  return (
    <>
      <PageHeader title={`Order ${order.reference}`} back={{ to: "/admin/orders", label: "Manage Orders" }}>
        <OrderActions order={order} />
      </PageHeader>
      <div className="grid items-start gap-4 md:grid-cols-2">
        <Card className="py-2">
          <OrderFacts order={order} batches={batches} isStaff={isStaff} />
        </Card>
        <div className="grid gap-4 max-md:contents">
          {guestRefund && <GuestRefundCard refund={guestRefund} />}
          {payment && (
            <Card title="Paid through Paystack" className="pb-2">
              <Facts>
                <CardPaymentFacts payment={payment} area="admin" />
              </Facts>
            </Card>
          )}
          {registration && <AfaCard registration={registration} revealed={revealed} />}
          {problem && (
            <div className={problem.status === "open" ? "max-md:order-first" : undefined}>
              <AdminProblem order={order} problem={problem} />
            </div>
          )}
          <DeliveryCard order={order} delivery={delivery} />
          <Card title="Timeline">
            <Timeline entries={timeline} order={order} />
          </Card>
        </div>
      </div>
      <OrderDialog order={order} delivery={delivery} />
      <DeliveryDialog order={order} delivery={delivery} />
      <StrayRefusal />
    </>
  );
}
