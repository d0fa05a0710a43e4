// A guest's idempotency key is made from what is being bought and a secret that the device keeps in a cookie.
// A double tap, a reload, Back or a lost reply sends the same two, and so finds the first checkout. Any other
// bundle or number makes another key, so no key is ever refused as reused. To buy the very same again, the
// "Buy again" link adds the earlier payment's reference as `again`.
import { newId, type Shop } from "#domain/kernel";
import { fingerprintOf } from "#domain/kernel/idempotency";
import { minuteMs } from "#values/dates";
import { clearCookie, readCookie, writeCookie } from "../../http/cookies.server";
import type { Visit } from "../../http/route.server";
import { type Choice, cleanPhone, payerNetworkOf } from "./choice";

const cookieName = "buyer";
/** From the last sight of the form. Ten times a prompt's life, and short of when the same bundle is wanted again. */
const lifeMs = 30 * minuteMs;

/** The form carries the secret too, which guards a double tap where cookies are refused. */
export function deviceSecret({ shop, request }: Visit, posted?: string): { secret: string; cookie: string } {
  const known = [posted, readCookie(request, cookieName)].find((one) => one && /^[\w-]{16,64}$/.test(one));
  const secret = known ?? newId(shop.random);
  return { secret, cookie: writeCookie(request, cookieName, secret, lifeMs) };
}

export function forgetSecret(request: Request): string {
  return clearCookie(request, cookieName);
}

export function purchaseKey(shop: Shop, secret: string, path: string, choice: Choice): string {
  const { network, offer, receiver, payerPhone, again } = choice;
  const numbers = [receiver, payerPhone.trim() || receiver].map(cleanPhone);
  return fingerprintOf(shop, [secret, path, network, offer, numbers, payerNetworkOf(choice), again]);
}
