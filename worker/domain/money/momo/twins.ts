import type { Write } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { spendCodes } from "#domain/money/top-ups/codes";
import { declineWrites } from "#domain/money/top-ups/conclude";
import type { Evidence } from "./evidence";

/**
 * Once a payment is a top-up's, nothing else of that user's may stand for it: their other requests with
 * its id or its code are declined, and its codes are not offered again.
 */
export function closeTwins(
  shop: Shop,
  { claims, codes }: Evidence,
  { userId, reference }: { userId: string; reference: string },
): { references: string[]; writes: Write[] } {
  const ownCodes = codes.filter((code) => code.userId === userId);
  const twins = [
    ...claims.filter((claim) => claim.userId === userId).map((claim) => claim.reference),
    // A request that gives another id may be for a second payment under the same code.
    ...ownCodes
      .filter(({ status, paymentKey }) => status === "pending" && paymentKey === null)
      .map(({ code }) => code),
  ];
  const references = twins.filter((twin) => twin !== reference);
  const reason = `The same payment was credited as top-up ${reference}.`;
  return {
    references,
    writes: [
      ...declineWrites(shop, null, { userId, references, reason }),
      ...spendCodes(
        shop.db,
        ownCodes.map(({ code }) => code),
      ),
    ],
  };
}
