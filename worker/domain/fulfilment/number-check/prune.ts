import { commit, type Shop } from "#domain/kernel";
import { pruneCallsWrite } from "./allowance";
import { pruneAnswersWrite } from "./answers";

export async function pruneNumberChecks(shop: Shop): Promise<void> {
  await commit(shop.db, [pruneCallsWrite(shop), pruneAnswersWrite(shop)]);
}
