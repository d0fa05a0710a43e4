/** What is kept of someone who buys without an account. The privacy page and a guest's own lighter one both say it. */
export const guestPrivacy = [
  "If you buy without an account, we keep the number that pays, the number that receives, the order, its payment and any message that you send about it. We need them to deliver the bundle or refund you, and they stay in the shop's books. We keep a fingerprint of your network address for an hour, only to limit payment prompts.",
  "Paystack gets the paying number and the amount. Our supplier and the network get the receiving number and the bundle. If you buy in an agent's store, the agent sees the order and its numbers.",
  "Anyone who has an order's link can see and act on that order, so share it with care. We send it by SMS only to the number that paid.",
  "One cookie stops a purchase from being charged twice, for half an hour. Another remembers your last five orders on this device for 30 days, and My orders lets you forget them.",
];
