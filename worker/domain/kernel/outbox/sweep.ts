import { sweepBalances } from "#domain/fulfilment/delivery/balances";
import { sweepDeliveries } from "#domain/fulfilment/delivery/dispatch";
import { pruneReplies } from "#domain/fulfilment/delivery/prune-replies";
import { pruneKeys } from "#domain/kernel/idempotency/prune-keys";
import type { Shop } from "#domain/kernel/shop";
import { pruneDrafts } from "#domain/messaging/chat-orders/draft";
import { pruneTexts } from "#domain/messaging/chat-orders/pastes";
import { pruneSends } from "#domain/messaging/messages/prune";
import { pruneChats } from "#domain/messaging/telegram/chats";
import { introduceBot } from "#domain/messaging/telegram/identity";
import { sweepMomo } from "#domain/money/momo/sweep";
import { sweepBooks } from "#domain/office/books/nightly-check";
import { pruneAlerts } from "#domain/office/inbox/alerts/open-alerts";
import { pruneAccounts } from "#domain/people/accounts/prune";
import { sweepPayments } from "#domain/selling/checkout/sweep-payments";
import { eraseOldAfaDetails } from "#domain/selling/orders/afa-details";
import { pruneWatches } from "./watch";
import { workPause } from "./work-pause";

/** What is done every minute. Each is cheap when it has nothing to do, and safe to run twice at once. */
const sweeps: ((shop: Shop) => Promise<unknown>)[] = [
  pruneAccounts,
  pruneSends,
  sweepPayments,
  sweepMomo,
  eraseOldAfaDetails,
  sweepDeliveries,
  sweepBalances,
  sweepBooks,
  pruneChats,
  pruneAlerts,
  pruneDrafts,
  pruneTexts,
  pruneWatches,
  pruneKeys,
  pruneReplies,
  introduceBot,
];

/** One sweep's failure stops no other. The runners are woken last, for whatever was stranded or added. */
export async function sweep(shop: Shop): Promise<void> {
  if ((await workPause.load(shop.db)).isPaused) return;
  const outcomes = await Promise.allSettled(sweeps.map((work) => work(shop)));
  await shop.wakeRunners();
  const errors = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : []));
  if (errors.length > 0) throw new AggregateError(errors, `Scheduled work failed: ${errors.join("; ")}`);
}
