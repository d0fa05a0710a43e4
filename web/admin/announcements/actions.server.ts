import { z } from "zod";
import {
  quoteAnnouncement,
  resumeMailing,
  sendAnnouncement,
  stopAnnouncement,
} from "#domain/messaging/announcements";
import { audienceNames, smsChoices } from "#values/announcements";
import { invalid } from "#values/result";
import { plural } from "#values/text";
import { isPreviewed } from "../../forms/previewed";
import type { AdminPost } from "../../http/route.server";
import { DRAFT_FIELDS, PATH, type Previewed } from "./draft";

const draftForm = z.object({
  intent: z.literal("draft"),
  press: z.enum(["preview", "send"]).default("preview"),
  audience: z.enum(audienceNames),
  text: z.string(),
  sms: z.enum(smsChoices).default("none"),
  smsPrice: z.string().default(""),
  previewed: z.string().optional(),
  costPesewas: z.coerce.number().int().default(0),
  sentBeforeAt: z.coerce.number().int().optional(),
  idempotencyKey: z.string().optional(),
});

export const announcementForms = z.discriminatedUnion("intent", [
  draftForm,
  z.object({ intent: z.enum(["stop", "withdraw", "resume"]), id: z.string() }),
]);

const UNSEEN = invalid(
  "previewed",
  "Nothing was sent, because the message changed. Check it below, then send.",
);

const DONE = {
  stop: "Stopped. It stays in the app, and nobody more is sent it.",
  withdraw: "It is out of the app, and nobody more is sent it.",
  resume: "It is on its way to the rest.",
};

export async function actOnAnnouncements(post: AdminPost<typeof announcementForms>) {
  const { shop, admin, input, refuse, finish } = post;
  if (input.intent === "draft") return previewOrSend({ ...post, input });
  const changed =
    input.intent === "resume"
      ? await resumeMailing(shop, admin, input.id)
      : await stopAnnouncement(shop, admin, input.id, { withdraws: input.intent === "withdraw" });
  return changed.ok ? finish(PATH, DONE[input.intent]) : refuse(changed);
}

/** A send that is refused gets a fresh preview. */
async function previewOrSend({ shop, admin, input, refuse, finish }: AdminPost<typeof draftForm>) {
  const send = () => (isPreviewed(input, DRAFT_FIELDS) ? sendAnnouncement(shop, admin, input) : UNSEEN);
  const sent = input.press === "send" ? await send() : undefined;
  if (sent?.ok)
    return finish(PATH, `The announcement is in the app for ${plural(sent.value.people, "user")}.`);

  const quote = await quoteAnnouncement(shop, admin, input);
  if (!quote.ok) return refuse(quote);
  const { audience, text, sms, smsPrice } = input;
  const previewed: Previewed = { draft: { audience, text, sms, smsPrice }, quote: quote.value };
  return sent ? refuse(sent, previewed) : previewed;
}
