import { type ClientActionFunctionArgs, isRouteErrorResponse } from "@remix-run/react";
import { clientAction } from "../forms/client-action";
import { type Failure, isFailure, toFailure, typedValues } from "../forms/failure";
import { type CartView, holdsRows, LOT_PATH, toCartRows } from "./cart-view";
import { cartText, keepCart, newKey, parseCart, type StoredCart, withOnlyPasted } from "./stored-cart";
import { keepUnsentList } from "./unsent-list";

const MAX_LIST_BYTES = 1024 * 1024;
const SIGN_IN_PATH = "/?";

/**
 * Sends one of the cart's forms, and brings the device's cart up to date with the answer. A cart that has
 * changed in the meantime is left as it is: it still has its key, so the shop is asked about it again.
 */
export async function sendCart(args: ClientActionFunctionArgs): Promise<CartView | Failure> {
  const { request } = args;
  const form = await request.clone().formData();
  const typed = typedValues(form);
  // Refused here, so that a large list is not sent over a slow network only to be refused.
  const field = ["list", "file"].find((name) => new Blob([form.get(name) ?? ""]).size > MAX_LIST_BYTES);
  if (field) return toFailure({ code: "too_large", message: "A list can be at most 1 MB.", field }, typed);

  const isPayment = form.get("intent") === "pay";
  const before = cartSentIn(form);
  if (isPayment && before) keepCart({ ...before, unanswered: true });
  try {
    const answer = (await clientAction(args)) as CartView | Failure;
    if (isFailure(answer))
      return answer.code === "connection_lost"
        ? { ...answer, message: "The shop could not be reached." }
        : answer;
    const cart = cartSentIn(form);
    // A refusal answers this payment, but not one before it.
    if (cart) keepPriced(isPayment ? { ...cart, unanswered: before?.unanswered } : cart, answer);
    return answer;
  } catch (thrown) {
    if (thrown instanceof Response) {
      const next = thrown.headers.get("Location") ?? "";
      if (next.startsWith(SIGN_IN_PATH) && form.get("list")) keepUnsentList(typed);
      const paid = next.startsWith(LOT_PATH) && cartSentIn(form);
      if (paid) keepCart(withOnlyPasted(paid, newKey()));
      throw thrown;
    }
    if (request.signal.aborted) throw thrown;
    // An error page would take away what was typed, and could not say what became of a payment.
    const isExplained =
      isRouteErrorResponse(thrown) && thrown.status < 500 && typeof thrown.data === "string";
    const message = isExplained ? thrown.data : "The shop could not answer just now.";
    return toFailure({ code: "no_answer", message }, typed);
  }
}

/** The device's cart, if it is still the one in the form. */
function cartSentIn(form: FormData): StoredCart | null {
  const cart = parseCart(cartText());
  return cart && holdsRows(cart, form.get("key"), form.get("rows")) ? cart : null;
}

function keepPriced(cart: StoredCart, view: CartView): void {
  const { key } = view;
  const unanswered = cart.unanswered && key === cart.key;
  const leftOut = [...(cart.leftOut ?? []), ...view.leftOut];
  // With no rows left there is nothing to choose between.
  if (view.rows.length === 0) keepCart({ ...withOnlyPasted(cart, key), unanswered });
  else keepCart({ ...cart, key, unanswered, rows: toCartRows(view.rows), leftOut });
}
