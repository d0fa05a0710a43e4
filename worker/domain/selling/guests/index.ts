// Buying without an account, and following the order by its secret link.

export { findGuestCheckout } from "./guest-checkout";
export { promptAgain, submitGuestCode } from "./guest-prompts";
export { type GuestShop, getGuestShop, offersGuests } from "./guest-shop";
export { recentTokensOf, tokenOfOrder, trackingUrl } from "./links";
export { reportGuestProblem } from "./problems";
export { correctGuestOrder, takeGuestRefund } from "./remedies";
export { type GuestPurchase, startGuestCheckout } from "./start-checkout";
export { sweepGuests } from "./sweep-guests";
export { type GuestOrder, getGuestOrder, trackGuestOrder } from "./track-order";
