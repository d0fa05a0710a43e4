import type { Shop, Write } from "#domain/kernel";
import { markCodesUsedWrites } from "../codes";
import { declineWrites } from "../decision-writes";
import type { MatchFacts } from "./match-facts";

/**
 * Once a payment is credited to a top-up, the user's other requests with its transaction id or code are
 * duplicates. This declines them, and marks the payment's codes as used.
 */
export function declineDuplicates(
  shop: Shop,
  { claims, codes }: MatchFacts,
  { userId, reference }: { userId: string; reference: string },
): { references: string[]; writes: Write[] } {
  const ownCodes = codes.filter((code) => code.userId === userId);
  const duplicates = [
    ...claims.filter((claim) => claim.userId === userId).map((claim) => claim.reference),
    // A request that gives another id may be for a second payment under the same code.
    ...ownCodes
      .filter(({ status, paymentKey }) => status === "pending" && paymentKey === null)
      .map(({ code }) => code),
  ];
  const references = duplicates.filter((duplicate) => duplicate !== reference);
  const reason = `The same payment was credited as top-up ${reference}.`;
  return {
    references,
    writes: [
      ...declineWrites(shop, null, { userId, references, reason }),
      ...markCodesUsedWrites(
        shop.db,
        ownCodes.map(({ code }) => code),
      ),
    ],
  };
}
