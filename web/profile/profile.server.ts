// The profile is one screen at two addresses, in the shop and in the admin area.
import type { ActionFunctionArgs } from "@remix-run/cloudflare";
import { z } from "zod";
import { updateProfile } from "#domain/accounts/profile";
import { changePassword } from "#domain/accounts/set-password";
import { passwordsDiffer } from "../account/new-password";
import { redirectWithFlash } from "../flash.server";
import { parseForm, type Refused } from "../form.server";
import { headed } from "../refusal.server";
import { requireCaller } from "../session.server";

const text = z.string();
const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("profile"), username: text, phone: text }),
  z.object({ intent: z.literal("password"), currentPassword: text, password: text, confirmPassword: text }),
]);

export async function profileAction(args: ActionFunctionArgs, path: string): Promise<Response | Refused> {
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
      const changed = await changePassword(context.shop, caller, input);
      if (!changed.ok) return form.refuse(changed);
      return redirectWithFlash(request, path, "Password changed. Your other devices are signed out.");
    }
  }
}
