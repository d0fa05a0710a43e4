import { z } from "zod";
import { writeOffDebt } from "#domain/money/wallet";
import { correctEmail, handOutResetLink, savePrivateNote, setBuyingFrozen } from "#domain/people/accounts";
import { formatCedis } from "#values/money";
import { mapOk, type Result, refuse as refusal } from "#values/result";
import type { AdminPost } from "../../http/route.server";
import { listAddress } from "../../ui/list-address";
import { adjustmentSchema, runAdjustment } from "./adjustment.server";
import { changeLevelOrStatus, userChangeSchema } from "./level-and-ban.server";
import { grantsSchema, saveGrants } from "./staff-grants.server";

const text = z.string();

/** What the forms of one user's page send. */
export const userActionSchema = z.discriminatedUnion("intent", [
  userChangeSchema,
  grantsSchema,
  adjustmentSchema,
  z.object({ intent: z.literal("writeOff"), amount: text, reason: text, idempotencyKey: text }),
  z.object({ intent: z.literal("freeze"), to: z.enum(["frozen", "free"]), reason: text.optional() }),
  z.object({ intent: z.literal("note"), note: text, version: z.coerce.number().int().min(0) }),
  z.object({ intent: z.literal("email"), email: text }),
  z.object({ intent: z.literal("resetLink") }),
]);

export async function runUserAction(post: AdminPost<typeof userActionSchema>) {
  const { shop, admin, url, params, input, refuse, finish } = post;
  const userId = params.id ?? "";
  const answer = (message: Result<string>) =>
    message.ok ? finish(listAddress(url), message.value) : refuse(message);
  switch (input.intent) {
    case "level":
    case "status":
      return answer(await changeLevelOrStatus({ ...post, input }));
    case "grants":
      return answer(await saveGrants({ ...post, input }));
    case "adjust":
      return answer(await runAdjustment({ ...post, input }));
    case "writeOff":
      return answer(
        mapOk(
          await writeOffDebt(shop, admin, { ...input, userId }),
          ({ username, debtPesewas }) =>
            `Written off. ${username} now owes ${debtPesewas > 0 ? formatCedis(debtPesewas) : "nothing"}.`,
        ),
      );
    case "freeze":
      return answer(
        mapOk(
          await setBuyingFrozen(shop, admin, userId, input.to === "frozen", input.reason),
          (user) =>
            `${user.username} ${user.isBuyingFrozen ? "cannot buy until you lift the freeze" : "is no longer frozen"}.`,
        ),
      );
    case "note": {
      const saved = await savePrivateNote(shop, admin, userId, { text: input.note, version: input.version });
      if (!saved.ok || saved.value.isSaved) return answer(mapOk(saved, () => "Note saved"));
      const newerNote = saved.value.note;
      const message = `${newerNote.by} changed the note while you were writing. Theirs is below. Saving again replaces it with yours.`;
      return refuse(refusal("note_changed", message), { newerNote });
    }
    case "email":
      return answer(
        mapOk(await correctEmail(shop, admin, userId, input.email), () => "Email updated successfully"),
      );
    case "resetLink": {
      const made = await handOutResetLink(shop, admin, userId);
      if (!made.ok) return refuse(made);
      const { token, expiresAt } = made.value;
      return { link: { url: `${shop.url}/reset-password/${token}`, expiresAt } };
    }
  }
}
