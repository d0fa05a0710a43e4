import { defineNews, logError, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import type { OrderLine } from "#domain/selling/orders";
import { findNetwork } from "#values/networks";
import { parsePhone } from "#values/phone";
import { previewWaitMs } from "./allowance";
import { Inquiry } from "./inquiry";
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
  const bundles = lines.map((line) => line && asMtnLine(line));
  const inquiry = new Inquiry(
    shop,
    buyer,
    bundles.filter((bundle) => bundle !== null),
  );
  const report = (): NumberReport =>
    describeVerdicts(bundles.map((bundle) => bundle && { ...bundle, ...inquiry.find(bundle).verdict }));

  // Set once the caller has its report, so that an answer which changes it can reach an open page.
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

function asMtnLine(line: OrderLine): OrderLine | null {
  const phone = parsePhone(line.receiver);
  return findNetwork(line.network) === "MTN" && phone.ok ? { ...line, receiver: phone.value } : null;
}
