// The profile is one screen at two addresses, in the shop and in the admin area.

import type { ActionFunctionArgs } from "@remix-run/cloudflare";
import { z } from "zod";
import type { Shop } from "#domain/kernel";
import {
  linkCodeLifeMs,
  linkedChat,
  startLinking,
  telegramPort,
  unlinkChat,
} from "#domain/messaging/telegram";
import {
  type Caller,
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
import { parseForm, type Refused } from "../forms/form.server";
import { redirectWithFlash } from "../http/flash.server";
import { headed } from "../http/refusal.server";
import { leaveSession, requireCaller } from "../http/session.server";
import { passwordsDiffer } from "../sign-in/new-password";
import type { NewKey } from "./api-keys-card";
import type { ProfileData } from "./profile";
import type { NewLink } from "./telegram-card";
import { loadTwoStep, twoStepAction, twoStepForms } from "./two-step.server";
import type { NewRecoveryCodes } from "./two-step-card";

const text = z.string();
const schema = z.discriminatedUnion("intent", [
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

export async function loadProfile(shop: Shop, caller: Caller): Promise<ProfileData> {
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
  args: ActionFunctionArgs,
  path: string,
): Promise<Response | Refused | NewLink | NewKey | NewRecoveryCodes> {
  const { request, context } = args;
  const caller = await requireCaller(args);
  const form = await parseForm(request, schema);
  if (!form.ok) return form.refused;
  const { input } = form;
  switch (input.intent) {
    case "profile": {
      const updated = await updateProfile(context.shop, caller.user, input);
      if (!updated.ok) return form.refuse(headed("Error updating profile:", updated));
      return redirectWithFlash(request, path, "Profile updated successfully");
    }
    case "password": {
      if (input.password !== input.confirmPassword) return form.refuse(passwordsDiffer);
      const changed = (await context.refuseFlood()) ?? (await changePassword(context.shop, caller, input));
      if (!changed.ok) return form.refuse(changed);
      return redirectWithFlash(request, path, "Password changed. Your other devices are signed out.");
    }
    case "link-telegram": {
      const madeAt = context.shop.now();
      const link = await startLinking(context.shop, caller);
      if (!link.ok) return form.refuse(link);
      return { telegramUrl: link.value.pageUrl, minutes: linkCodeLifeMs / minuteMs, madeAt };
    }
    case "create-key": {
      const made = await createApiKey(context.shop, caller, input.keyName);
      return made.ok ? { newKey: made.value } : form.refuse(made);
    }
    case "revoke-key": {
      const revoked = await revokeApiKey(context.shop, caller.user, input.keyId);
      return revoked.ok ? redirectWithFlash(request, path, "The key is revoked.") : form.refuse(revoked);
    }
    case "unlink-telegram":
      await unlinkChat(context.shop, caller.user);
      return redirectWithFlash(request, path, "Telegram is unlinked.");
    case "end-session": {
      const ended = await endSession(context.shop, caller.user, input.sessionId);
      return ended.ok ? redirectWithFlash(request, path, "That device is signed out.") : form.refuse(ended);
    }
    case "sign-out-everywhere": {
      const ended = await signOutEverywhere(context.shop, caller.user);
      if (!ended.ok) return form.refuse(ended);
      return leaveSession(request, "You are signed out on every device.");
    }
    default: {
      const answer = await twoStepAction(context.shop, caller, input, { request, path });
      return answer.ok ? answer.value : form.refuse(answer);
    }
  }
}
