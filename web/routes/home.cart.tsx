import { data, redirect } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import { type ReactElement, useState } from "react";
import { findNetwork } from "#values/networks";
import { buyPath } from "../buying/network-look";
import { loadShelf } from "../buying/shelf.server";
import { answerCart, cartForm } from "../cart/cart.server";
import { CartRows } from "../cart/cart-rows";
import { type CartView, LOT_PATH } from "../cart/cart-view";
import { EmptyCart } from "../cart/empty-cart";
import { keepListKey, readListKey } from "../cart/key-cookie.server";
import { ListForm } from "../cart/list-form";
import { BoughtNotice, UncheckedCart } from "../cart/notices";
import { PasteChoice } from "../cart/paste-choice";
import { Payment } from "../cart/payment";
import { isCartUnsaved } from "../cart/stored-cart";
import { useCart } from "../cart/use-cart";
import { useLateWarnings } from "../cart/use-late-warnings";
import { forUsers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { sendCart as clientAction } from "../cart/send-cart";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Cart");
export const handle: LiveHandle = { live: ["productsUpdated", "deliveryTimesUpdated"] };

export const loader = forUsers.loader(({ shop, user }) => loadShelf(shop, user));

export const action = forUsers.action(cartForm, async ({ shop, user, request, input, refuse, finish }) => {
  const key = input.key || (input.scripts ? "" : readListKey(request));
  const answered = await answerCart(shop, user, { ...input, key });
  if (!answered.ok) return refuse(answered);
  const answer = answered.value;
  if ("lot" in answer) return finish(LOT_PATH + answer.lot, answer.message);
  const confirmStep = input.from === "shop" && confirmPath(answer);
  if (confirmStep) return redirect(confirmStep, 303);
  // A spent key stays in the cookie, so that checking the same text again still leaves out what it bought.
  return answer.typed
    ? data(answer, { headers: { "Set-Cookie": keepListKey(request, key || answer.key) } })
    : answer;
});

/** A single valid order skips the cart and goes to the confirm step, unless part of its list was left out. */
function confirmPath({ rows: [row, second], bought, leftOut }: CartView): string | null {
  const network = findNetwork(row?.network ?? "");
  if (bought || second || leftOut.length > 0 || !network || !row?.offer || !row.receiver || row.problem)
    return null;
  return `${buyPath(network, { offer: row.offer, receiver: row.receiver })}&step=confirm&from=paste`;
}

export default function CartPage(): ReactElement {
  const { products } = useLoaderData<typeof loader>();
  const { stored, view: priced, bought, failure, busy, isInDoubt, update, beginPayment } = useCart();
  const view = useLateWarnings(priced);
  const [opened, setOpened] = useState<{ priced: CartView | null; place: number }>();
  // Each pricing brings new rows, and so closes the editor.
  const editing = (opened?.priced === priced && view?.rows[opened.place]) || null;
  const listFailure = failure?.values.intent === "add" ? failure : null;
  const isUnchecked = stored && !view && (stored.rows.length > 0 || stored.pasted);

  return (
    <>
      <PageHeader title="Cart">
        {stored && view && !stored.pasted && (
          <EmptyCart disabled={busy} onEmpty={() => update({ rows: [] })} />
        )}
      </PageHeader>
      <div className="mb-4 flex flex-col gap-3 empty:hidden">
        {failure && !listFailure && !stored && <Message tone="danger">{failure.message}</Message>}
        {bought && <BoughtNotice bought={bought} />}
        {view && isInDoubt && (
          <Message tone="warning">
            Your last payment has not gone through, and nothing was taken. Pay when you are ready: if the
            first one still arrives, you are charged only once.
          </Message>
        )}
        {stored && isCartUnsaved() && (
          <Message tone="warning">This browser does not let us keep a cart, so a reload empties it.</Message>
        )}
      </div>
      <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-[minmax(0,1fr)_22rem] md:gap-6">
        {view && (
          <div className="md:sticky md:top-20 md:col-start-2 md:row-start-1">
            {stored?.pasted ? (
              <PasteChoice cart={stored} busy={busy} onChoose={update} />
            ) : (
              <Payment
                view={view}
                products={products}
                leftOut={stored?.leftOut ?? view.leftOut}
                busy={busy}
                isEditing={editing !== null}
                onPay={beginPayment}
              />
            )}
          </div>
        )}
        <div className="flex flex-col gap-4">
          {view && (
            <CartRows
              rows={view.rows}
              products={products}
              busy={busy}
              editing={editing}
              onEdit={(row) => setOpened(row ? { priced, place: view.rows.indexOf(row) } : undefined)}
              onChange={(rows) => update({ rows })}
            />
          )}
          {isUnchecked && (
            <UncheckedCart cart={stored} failure={failure} busy={busy} onCheck={() => update()} />
          )}
          {/* Hidden and never removed, so that it keeps what was typed. */}
          <div hidden={Boolean(isUnchecked || stored?.pasted) && !listFailure}>
            <ListForm view={view} stored={stored} failure={listFailure} />
          </div>
        </div>
      </div>
    </>
  );
}
