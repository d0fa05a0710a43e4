// The profile is one screen at two addresses, in the shop and in the admin area.

import { z } from "zod";
import {
  linkCodeLifeMs,
  linkedChat,
  startLinking,
  telegramPort,
  unlinkChat,
} from "#domain/messaging/telegram";
import {
  changePassword,
  createApiKey,
  endSession,
  listApiKeys,
  listSessions,
  revokeApiKey,
  signOutEverywhere,
  updateProfile,
} from "#domain/people/accounts";
import { minuteMs } from "#values/dates";
import type { Refused } from "../forms/form.server";
import { headed } from "../http/refusal.server";
import type { Post, Visit } from "../http/route.server";
import { leaveSession, requireCaller } from "../http/session.server";
import { passwordsDiffer } from "../sign-in/new-password";
import type { NewKey } from "./api-keys-card";
import type { ProfileData } from "./profile";
import type { NewLink } from "./telegram-card";
import { loadTwoStep, twoStepAction, twoStepForms } from "./two-step.server";
import type { NewRecoveryCodes } from "./two-step-card";

const text = z.string();
export const profileSchema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("profile"), username: text, phone: text }),
  z.object({ intent: z.literal("password"), currentPassword: text, password: text, confirmPassword: text }),
  z.object({ intent: z.literal("link-telegram") }),
  z.object({ intent: z.literal("unlink-telegram") }),
  z.object({ intent: z.literal("create-key"), keyName: text }),
  z.object({ intent: z.literal("revoke-key"), keyId: text }),
  z.object({ intent: z.literal("end-session"), sessionId: text }),
  z.object({ intent: z.literal("sign-out-everywhere") }),
  ...twoStepForms,
]);

export async function loadProfile(visit: Visit): Promise<ProfileData> {
  const { shop } = visit;
  const caller = await requireCaller(visit);
  const { user } = caller;
  const hasBot = telegramPort.of(shop) !== undefined;
  const [keys, sessions, twoStep, chat] = await Promise.all([
    listApiKeys(shop, user),
    listSessions(shop, caller),
    loadTwoStep(shop, caller),
    hasBot ? linkedChat(shop, user) : null,
  ]);
  return { user, keys, sessions, twoStep, telegram: hasBot ? { chat } : null };
}

export async function profileAction(
  post: Post<z.output<typeof profileSchema>>,
  path: string,
): Promise<Response | Refused | NewLink | NewKey | NewRecoveryCodes> {
  const { request, context, shop, input, refuse, finish } = post;
  const caller = await requireCaller(post);
  switch (input.intent) {
    case "profile": {
      const updated = await updateProfile(shop, caller.user, input);
      return updated.ok
        ? finish(path, "Profile updated successfully")
        : refuse(headed("Error updating profile:", updated));
    }
    case "password": {
      if (input.password !== input.confirmPassword) return refuse(passwordsDiffer);
      const changed = (await context.refuseFlood()) ?? (await changePassword(shop, caller, input));
      if (!changed.ok) return refuse(changed);
      return finish(path, "Password changed. Your other devices are signed out.");
    }
    case "link-telegram": {
      const madeAt = shop.now();
      const link = await startLinking(shop, caller);
      if (!link.ok) return refuse(link);
      return { telegramUrl: link.value.pageUrl, minutes: linkCodeLifeMs / minuteMs, madeAt };
    }
    case "create-key": {
      const made = await createApiKey(shop, caller, input.keyName);
      return made.ok ? { newKey: made.value } : refuse(made);
    }
    case "revoke-key": {
      const revoked = await revokeApiKey(shop, caller.user, input.keyId);
      return revoked.ok ? finish(path, "The key is revoked.") : refuse(revoked);
    }
    case "unlink-telegram":
      await unlinkChat(shop, caller.user);
      return finish(path, "Telegram is unlinked.");
    case "end-session": {
      const ended = await endSession(shop, caller.user, input.sessionId);
      return ended.ok ? finish(path, "That device is signed out.") : refuse(ended);
    }
    case "sign-out-everywhere": {
      const ended = await signOutEverywhere(shop, caller.user);
      return ended.ok ? leaveSession(request, "You are signed out on every device.") : refuse(ended);
    }
    default: {
      const answer = await twoStepAction(shop, caller, input, path, finish);
      return answer.ok ? answer.value : refuse(answer);
    }
  }
}
