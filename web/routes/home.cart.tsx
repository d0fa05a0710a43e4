import { type ActionFunctionArgs, type LoaderFunctionArgs, redirect } from "@remix-run/cloudflare";
import { type ClientActionFunctionArgs, useLoaderData, useLocation } from "@remix-run/react";
import { type ReactElement, useState } from "react";
import { findNetwork } from "#values/networks";
import { addList, cartForm, checkCart, payCart } from "../cart/cart.server";
import { CartRows } from "../cart/cart-rows";
import type { CartView, ViewRow } from "../cart/cart-view";
import { EmptyCart } from "../cart/empty-cart";
import { ListForm } from "../cart/list-form";
import { Payment, UnansweredPayment } from "../cart/payment";
import { dropPaidRows } from "../cart/stored-cart";
import { useCart } from "../cart/use-cart";
import { redirectWithFlash } from "../flash.server";
import { parseForm, type Refused } from "../form.server";
import type { LiveHandle } from "../live/use-live-updates";
import { pageTitle } from "../root-data";
import { requireUser } from "../session.server";
import { buyPath } from "../shop/network-look";
import { loadShelf } from "../shop/shelf.server";
import { Card } from "../ui/card";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Cart");
export const handle: LiveHandle = { live: ["productsUpdated"] };

const LOTS = "/home/lots/";

export async function loader(args: LoaderFunctionArgs) {
  return { products: await loadShelf(args.context.shop, await requireUser(args)) };
}

export async function action(args: ActionFunctionArgs): Promise<CartView | Refused | Response> {
  const user = await requireUser(args);
  const form = await parseForm(args.request, cartForm);
  if (!form.ok) return form.refused;
  const { input } = form;
  const act = { add: addList, check: checkCart, pay: payCart }[input.intent];
  const done = await act(args.context.shop, user, input);
  if (!done.ok) return form.refuse(done);
  if ("lot" in done.value)
    return redirectWithFlash(args.request, LOTS + done.value.lot, "Paid. Follow the deliveries here.");
  const confirmStep = input.from === "shop" && confirmPath(done.value);
  return confirmStep ? redirect(confirmStep, 303) : done.value;
}

/** A single sound order needs no cart. */
function confirmPath({ rows: [row, second] }: CartView): string | null {
  const network = findNetwork(row?.network ?? "");
  if (second || !network || !row?.offer || !row.receiver || row.problem) return null;
  return `${buyPath(network, { offer: row.offer, receiver: row.receiver })}&step=confirm&from=paste`;
}

/** A payment's success is a redirect, which the page never sees, so the paid rows are dropped here. */
export async function clientAction({ request, serverAction }: ClientActionFunctionArgs): Promise<unknown> {
  const key = String((await request.clone().formData()).get("key"));
  try {
    return await serverAction();
  } catch (thrown) {
    if (thrown instanceof Response && thrown.headers.get("Location")?.startsWith(LOTS)) dropPaidRows(key);
    throw thrown;
  }
}

export default function CartPage(): ReactElement {
  const { products } = useLoaderData<typeof loader>();
  const { view, stored, failure, busy, change, beginPayment } = useCart();
  // Every navigation ends at a new key, even one whose busy state is never drawn.
  const { key } = useLocation();
  const [paidFromKey, setPaidFromKey] = useState<string | null>(null);
  const isPaying = paidFromKey === key;
  const [opened, setOpened] = useState<ViewRow | null>(null);
  // Each pricing brings new rows, and so closes the editor.
  const editing = opened && view?.rows.includes(opened) ? opened : null;
  const listFailure = failure?.values.intent === "add" ? failure : null;

  if (stored?.unanswered && !isPaying) {
    return (
      <>
        <PageHeader title="Cart" />
        <UnansweredPayment cart={stored} sent={stored.unanswered} />
      </>
    );
  }
  return (
    <>
      <PageHeader title="Cart">
        {stored && <EmptyCart disabled={busy} onEmpty={() => change([])} />}
      </PageHeader>
      {failure?.values.intent === "check" && !busy && (
        <Message tone="danger" className="mb-4">
          {failure.message}
        </Message>
      )}
      <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-[minmax(0,1fr)_22rem] md:gap-6">
        {view && (
          <div className="md:sticky md:top-20 md:col-start-2 md:row-start-1">
            <Payment
              view={view}
              busy={busy}
              isEditing={editing !== null}
              onPay={() => {
                setPaidFromKey(key);
                beginPayment();
              }}
            />
          </div>
        )}
        <div className="flex flex-col gap-4">
          {view && (
            <CartRows
              rows={view.rows}
              products={products}
              busy={busy}
              editing={editing}
              onEdit={setOpened}
              onChange={change}
            />
          )}
          {!view && stored && busy ? (
            <Message tone="info">Pricing your cart…</Message>
          ) : (
            <Card title={view ? "More orders" : undefined}>
              <ListForm view={view} failure={listFailure} />
            </Card>
          )}
        </div>
      </div>
    </>
  );
}
