import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import type { BuyerOrder } from "#domain/orders/order";
import { getReceipt } from "#domain/orders/receipt";
import { formatCedis } from "#values/money";
import { afa } from "#values/networks";
import { formatPhone } from "#values/phone";
import type { LiveHandle } from "../live/use-live-updates";
import { valueOrErrorPage } from "../refusal.server";
import { pageTitle } from "../root-data";
import { requireUser } from "../session.server";
import { buyPath, NetworkName } from "../shop/network-look";
import { OrderStatus } from "../shop/order-status";
import { Timeline } from "../shop/timeline";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { CopyButton } from "../ui/copy-button";
import { DateTime } from "../ui/date-time";
import { Fact, Facts } from "../ui/facts";
import { Money } from "../ui/money";
import { PageHeader } from "../ui/page-header";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Receipt");
export const handle: LiveHandle = { live: ["ordersUpdated"] };

export async function loader(args: LoaderFunctionArgs) {
  const user = await requireUser(args);
  return valueOrErrorPage(await getReceipt(args.context.shop, user, args.params.reference ?? ""));
}

export default function Receipt(): ReactElement {
  const { order, timeline } = useLoaderData<typeof loader>();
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
            <p className="text-sm text-muted">{standing(order)}</p>
          </div>
          <Facts>
            <Fact label="Beneficiary">{formatPhone(order.receiver)}</Fact>
            <Fact label="Network">
              <NetworkName network={order.network} />
            </Fact>
            <Fact label="Package">{order.offer}</Fact>
            <Fact label="Reference">
              {order.reference}
              <CopyButton text={order.reference} what="the reference" />
            </Fact>
            <Fact label="ID">{`#${order.id}`}</Fact>
            <Fact label="Date">
              <DateTime at={order.createdAt} />
            </Fact>
          </Facts>
          {order.network !== afa && (
            <ButtonLink to={buyPath(order.network, order)} variant="soft" className="mt-2 mb-3 w-full">
              Buy again
            </ButtonLink>
          )}
        </Card>
        <Card title="Timeline">
          <Timeline entries={timeline} status={order.status} />
        </Card>
      </div>
    </>
  );
}

function standing({ status, isRefunded, pricePesewas }: BuyerOrder): string {
  if (isRefunded) return `Not delivered. ${formatCedis(pricePesewas)} was returned to your wallet.`;
  return {
    pending: "Paid, and waiting to be sent. It has not been delivered yet.",
    processing: "Paid, and being sent. It has not been delivered yet.",
    completed: "Delivered.",
    rejected: "Not delivered.",
  }[status];
}
