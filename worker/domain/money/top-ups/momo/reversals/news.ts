import { eq } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import { users } from "#domain/people/accounts";
import { topUps } from "../../tables";
import { momoReversalOutcomes } from "../tables";

export interface ReversalNews {
  phone: string;
  userId: string;
  text: string;
}

/** The message for a user whose top-up was taken back, with amounts formatted by `cedis`. */
export async function getReversalNews(
  { db }: Shop,
  reference: string,
  cedis: (pesewas: number) => string,
): Promise<ReversalNews | undefined> {
  const { takenBackPesewas, lostPesewas, owedPesewas, topUpReference } = momoReversalOutcomes;
  const [row] = await db
    .select({ takenBackPesewas, lostPesewas, owedPesewas, phone: users.phone, userId: users.id })
    .from(momoReversalOutcomes)
    .innerJoin(topUps, eq(topUps.reference, topUpReference))
    .innerJoin(users, eq(users.id, topUps.userId))
    .where(eq(topUpReference, reference));
  if (!row) return undefined;
  const reversed = cedis(row.takenBackPesewas + row.lostPesewas + row.owedPesewas);
  const taken =
    row.takenBackPesewas > 0
      ? `${cedis(row.takenBackPesewas)} was taken from your wallet.`
      : "Your wallet was empty.";
  const owed = row.owedPesewas > 0 ? ` You owe ${cedis(row.owedPesewas)} for it.` : "";
  const text = `The network took back ${reversed} of your top-up ${reference}. ${taken}${owed} Contact support if this is wrong.`;
  return { phone: row.phone, userId: row.userId, text };
}
