import { pruneAccounts } from "../accounts/prune";
import { pruneAlerts } from "../admin-chat/open-alerts";
import { sweepBooks } from "../books/nightly-check";
import { pruneDrafts } from "../chat-orders/draft";
import { pruneTexts } from "../chat-orders/pastes";
import type { Shop } from "../core/shop";
import { sweepBalances } from "../delivery/balances";
import { sweepDeliveries } from "../delivery/dispatch";
import { pruneReplies } from "../delivery/prune-replies";
import { pruneKeys } from "../idempotency/prune-keys";
import { pruneSends } from "../messages/prune";
import { sweepMomo } from "../momo/sweep";
import { eraseOldAfaDetails } from "../orders/afa-details";
import { pruneWatches } from "../outbox/watch";
import { sweepPayments } from "../payments/sweep-payments";
import { workPause } from "../recovery/work-pause";
import { pruneChats } from "../telegram/chats";
import { introduceBot } from "../telegram/identity";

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
