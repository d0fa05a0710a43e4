import { commit, defineEvent, eventWrites, type Shop } from "#domain/kernel";
import { advanceChain } from "./balance-chain";
import { pruneClaims } from "./claim";
import { matchDue } from "./match";
import { momoAccounts } from "./port";
import { openReversalIncidents } from "./reversals/incident";
import { updateMomoIncidents } from "./watch";

/** Messages may have left the review list. */
export const momoCaughtUp = defineEvent<null>();

export async function sweepMomo(shop: Shop): Promise<void> {
  await catchUp(shop);
  await openReversalIncidents(shop);
  await pruneClaims(shop);
}

/** Brings the chains, the matches and the incidents up to date with the stored messages. */
export async function catchUp(shop: Shop): Promise<void> {
  for (const account of momoAccounts) await advanceChain(shop, account);
  await matchDue(shop);
  await updateMomoIncidents(shop);
  await commit(shop.db, eventWrites(shop, momoCaughtUp, null));
}
