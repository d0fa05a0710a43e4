import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/cloudflare";
import { Link, useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { attemptsOf } from "#domain/delivery/attempts-of";
import { revealAfaDetails } from "#domain/orders/afa-details";
import type { AfaDetails } from "#domain/orders/afa-line";
import { moveOrder } from "#domain/orders/move-orders";
import { getOrderFile } from "#domain/orders/order-file";
import { refundOrder } from "#domain/orders/refund-order";
import type { ShownOrder } from "#domain/orders/shown-order";
import { getProblem } from "#domain/problems/problem";
import { formatPhone } from "#values/phone";
import { isOpen } from "#values/statuses";
import { plural } from "#values/text";
import { AfaCard } from "../admin/afa-card";
import { deliverySchema, steerDelivery } from "../admin/delivery.server";
import { DeliveryCard, DeliveryDialog } from "../admin/delivery-card";
import { OrderActions, OrderDialog } from "../admin/order-actions";
import { MOVE_STATUSES, MOVES, wordMoveRefusal } from "../admin/order-moves";
import { redirectWithFlash } from "../flash.server";
import { parseForm } from "../form.server";
import { AdminProblem } from "../problems/admin-problem";
import { ANSWERED, answerProblem, answerSchema } from "../problems/answer.server";
import { valueOrErrorPage } from "../refusal.server";
import { pageTitle } from "../root-data";
import { requireStaff } from "../session.server";
import { OrderStatus } from "../shop/order-status";
import { Timeline } from "../shop/timeline";
import { Card } from "../ui/card";
import { CopyButton } from "../ui/copy-button";
import { DateTime } from "../ui/date-time";
import { Fact, Facts } from "../ui/facts";
import { Money } from "../ui/money";
import { PageHeader } from "../ui/page-header";
import { useAnswer } from "../ui/use-answer";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Order");

export async function loader(args: LoaderFunctionArgs) {
  const admin = await requireStaff(args);
  const { shop } = args.context;
  const name = args.params.reference ?? "";
  const [file, delivery, problem] = await Promise.all([
    getOrderFile(shop, admin, name),
    attemptsOf(shop, admin, name),
    getProblem(shop, admin, name),
  ]);
  return {
    ...valueOrErrorPage(file),
    delivery: valueOrErrorPage(delivery),
    problem: valueOrErrorPage(problem),
  };
}

const deed = { reason: z.string().optional(), idempotencyKey: z.string() };
const schema = z.union([
  z.object({ intent: z.literal("reveal") }),
  z.object({ intent: z.literal("refund"), ...deed }),
  z.object({ move: z.enum(MOVE_STATUSES), force: z.literal("on").optional(), ...deed }),
  deliverySchema,
  answerSchema,
]);

export async function action(args: ActionFunctionArgs) {
  const { shop } = args.context;
  const admin = await requireStaff(args);
  const form = await parseForm(args.request, schema);
  if (!form.ok) return form.refused;
  const { input } = form;
  const name = args.params.reference ?? "";
  const report = ({ reference }: Pick<ShownOrder, "reference">, done: string): Response =>
    redirectWithFlash(args.request, `/admin/orders/${reference}`, `Order ${reference} ${done}.`);

  if ("answer" in input) {
    const answered = await answerProblem(shop, admin, name, input);
    if (!answered.ok) return form.refuse(answered);
    return redirectWithFlash(
      args.request,
      `/admin/orders/${answered.value.orderReference}`,
      ANSWERED[input.answer],
    );
  }
  if ("move" in input) {
    const moved = await moveOrder(shop, admin, name, { ...input, status: input.move, force: !!input.force });
    return moved.ok ? report(moved.value, MOVES[input.move].done) : form.refuse(wordMoveRefusal(moved));
  }
  if ("order" in input) {
    const steered = await steerDelivery(shop, admin, input);
    return steered.ok ? report({ reference: input.order }, steered.value) : form.refuse(steered);
  }
  if (input.intent === "refund") {
    const refunded = await refundOrder(shop, admin, name, input);
    return refunded.ok ? report(refunded.value, "refunded") : form.refuse(refunded);
  }
  const revealed = await revealAfaDetails(shop, admin, name);
  return revealed.ok ? { revealed: revealed.value } : form.refuse(revealed);
}

export default function OrderRoute(): ReactElement {
  // The key keeps one person's revealed details off the next order's page.
  return <OrderPage key={useLoaderData<typeof loader>().order.reference} />;
}

function OrderPage(): ReactElement {
  const { order, timeline, registration, delivery, problem } = useLoaderData<typeof loader>();
  const answer = useAnswer<{ revealed: AfaDetails }>();
  const revealed = answer && "revealed" in answer ? answer.revealed : undefined;
  return (
    <>
      <PageHeader title={`Order ${order.reference}`} back={{ to: "/admin/orders", label: "Manage Orders" }}>
        <OrderActions order={order} />
      </PageHeader>
      <div className="grid items-start gap-4 md:grid-cols-2">
        <Card className="py-2">
          <OrderFacts order={order} />
        </Card>
        <div className="grid gap-4">
          {registration && <AfaCard registration={registration} revealed={revealed} />}
          {problem && <AdminProblem order={order} problem={problem} />}
          <DeliveryCard order={order} delivery={delivery} />
          <Card title="Timeline">
            <Timeline entries={timeline} status={order.status} />
          </Card>
        </div>
      </div>
      <OrderDialog order={order} />
      <DeliveryDialog order={order} delivery={delivery} />
    </>
  );
}

const HOLDERS = {
  person: "An admin",
  supplier: "A supplier",
  batch: "An exported batch",
  restore: "Not known since the restore",
};

function OrderFacts({ order }: { order: ShownOrder }): ReactElement {
  return (
    <Facts>
      <Fact label="Status">
        <OrderStatus order={order} />
      </Fact>
      {isOpen(order.status) && (
        <Fact label="Taken by">{order.holderKind ? HOLDERS[order.holderKind] : "Nobody yet"}</Fact>
      )}
      <Fact label="Beneficiary">
        {formatPhone(order.receiver)}
        <CopyButton text={order.receiver} what="the number" />
      </Fact>
      <Fact label="Package">{`${order.network} - ${order.offer}`}</Fact>
      <Fact label="User">{order.username}</Fact>
      <Fact label="User's phone">{formatPhone(order.userPhone)}</Fact>
      {order.pricePesewas !== undefined && (
        <Fact label="Amount">
          <Money pesewas={order.pricePesewas} />
        </Fact>
      )}
      {order.costPesewas !== undefined && (
        <Fact label="Cost">
          <Money pesewas={order.costPesewas} />
        </Fact>
      )}
      {order.lotSize > 1 && (
        <Fact label="Lot">
          <Link
            to={`/admin/orders?lot=${order.lot}`}
            className="link -my-2 py-2.5"
          >{`All ${plural(order.lotSize, "order")}`}</Link>
        </Fact>
      )}
      <Fact label="ID">{`#${order.id}`}</Fact>
      <Fact label="Payment date">
        <DateTime at={order.createdAt} />
      </Fact>
    </Facts>
  );
}
