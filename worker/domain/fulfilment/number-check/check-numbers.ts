import { logError, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import type { OrderLine } from "#domain/selling/orders";
import { findNetwork } from "#values/networks";
import { parsePhone } from "#values/phone";
import { Inquiry } from "./inquiry";
import { describeVerdicts, type NumberWarnings } from "./words";

/** How long a preview waits for suppliers in all. With its own reads, it stays under a second. */
const previewWaitMs = 700;

export interface NumberReport extends NumberWarnings {
  /** A supplier has yet to answer, so the same check in a second or two may say more. */
  isChecking: boolean;
}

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
  let hasEnded = false;
  const inquiring = inquiry
    .run()
    .catch((error) => logError("A number check broke off", error))
    .finally(() => {
      hasEnded = true;
    });
  await shop.waitAtMost(previewWaitMs, inquiring);
  const verdicts = bundles.map((bundle) => bundle && { ...bundle, ...inquiry.find(bundle).verdict });
  return { ...describeVerdicts(verdicts), isChecking: !hasEnded || inquiry.awaitsEarlierCall() };
}

function asMtnLine(line: OrderLine): OrderLine | null {
  const phone = parsePhone(line.receiver);
  return findNetwork(line.network) === "MTN" && phone.ok ? { ...line, receiver: phone.value } : null;
}
