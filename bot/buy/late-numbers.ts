import type { Shop } from "#domain/kernel";
import { done, handle } from "#domain/kernel/outbox";
import {
  type Draft,
  findDraft,
  getDraftProgress,
  lateNumbersChatJob,
  refreshProgressMessage,
} from "#domain/messaging/chat-orders";
import { findSender } from "#domain/messaging/telegram";
import type { User } from "#domain/people/accounts";
import { maxRechecks, recheckMs } from "#values/number-check";
import { outgoing, sendNow } from "../send";
import { cancelledText, draftMessage, getProspects, type Prospects } from "./draft-message";

/** Adds the warning to a draft's message if one of its numbers turns out to be new. The draft is not changed. */
export const showLateNumbers = handle(lateNumbersChatJob, async (shop, { id, version, why }, job) => {
  const { draft, chatId } = (await getDraftProgress(shop, id)) ?? {};
  // A later version was checked when it was shown.
  if (draft?.version !== version || draft.state === "cancelled" || !chatId || chatId !== draft.chatId)
    return done;
  const { user } = await findSender(shop, chatId);
  if (user?.status !== "Active") return done;

  const prospects = await getProspects({ shop, user }, draft.lines);
  const [{ isChecking, summary }] = prospects;
  if (isChecking && shop.now() < job.createdAt + maxRechecks * recheckMs)
    return { end: "again", afterMs: recheckMs };
  if (summary) await redraw(shop, user, id, prospects, { version, why });
  return done;
});

/**
 * A tap can pay for, cancel or renew the draft while an edit is on its way, and that edit would then cover the
 * tap's own. So the draft is read after each edit, and drawn again until the message is up to date.
 */
async function redraw(
  shop: Shop,
  user: User,
  id: string,
  prospects: Prospects,
  asked: { version: number; why: string },
): Promise<void> {
  let drawn: Draft | undefined;
  for (let found = await findDraft(shop, user, id); found.ok; found = await findDraft(shop, user, id)) {
    const draft = found.value;
    const { state, version, chatId, messageId } = draft;
    if (state === "wallet" || state === "card") return refreshProgressMessage(shop, draft);
    if (!chatId || !messageId) return;
    if (state === "cancelled") {
      if (drawn) await sendNow(shop, outgoing(chatId, cancelledText(draft), undefined, messageId));
      return;
    }
    if (version === drawn?.version) return;
    const why = version === asked.version ? asked.why : "";
    await sendNow(shop, outgoing(chatId, ...draftMessage({ shop, user }, draft, prospects, why), messageId));
    drawn = draft;
  }
}
