import { cartForm, getCartWarnings } from "../cart/cart.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forUsers } from "../http/route.server";

/** For an open cart that awaits an answer about its numbers. It buys nothing. */
export const action = forUsers.action(cartForm.pick({ rows: true }), async ({ shop, user, input }) =>
  Response.json(valueOrErrorPage(await getCartWarnings(shop, user, input.rows))),
);
