import { defineNews, logError, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import type { OrderLine } from "#domain/selling/orders";
import { findNetwork } from "#values/networks";
import { parsePhone } from "#values/phone";
import { sizeOfOffer } from "#values/sizes";
import { previewWaitMs } from "./allowance";
import { type Bundle, Inquiry } from "./inquiry";
import { describeVerdicts, type NumberReport } from "./words";

/** A number turned out to be new after its preview was shown. The record is the buyer's id. */
export const lateAnswerNews = defineNews<string>("lateNumberAnswer");

/**
 * Says which of these lines go to a number that is new to MTN's list. A null line is passed over. It takes
 * one round trip when the answers are known, waits only briefly for a supplier, and never throws.
 */
export async function checkNumbers(
  shop: Shop,
  buyer: User,
  lines: readonly (OrderLine | null)[],
): Promise<NumberReport> {
  const bundles = lines.map((line) => line && mtnBundleOf(line));
  const inquiry = new Inquiry(
    shop,
    buyer.id,
    bundles.filter((bundle) => bundle !== null),
  );
  const report = (): NumberReport =>
    describeVerdicts(bundles.map((bundle) => bundle && { ...bundle, ...inquiry.find(bundle).verdict }));

  let shown: NumberReport | undefined;
  async function inquire(): Promise<void> {
    await inquiry.run();
    if (shown && shown.summary !== report().summary)
      await shop.live.tellUser(buyer.id, lateAnswerNews.of([buyer.id]));
  }
  await shop.waitAtMost(
    previewWaitMs,
    inquire().catch((error) => logError("A number check broke off", error)),
  );
  shown = report();
  return shown;
}

function mtnBundleOf({ network, offer, receiver }: OrderLine): Bundle | null {
  const phone = parsePhone(receiver);
  return findNetwork(network) === "MTN" && phone.ok
    ? { receiver: phone.value, sizeMb: sizeOfOffer(offer) }
    : null;
}
