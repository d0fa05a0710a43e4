import { redirect } from "@remix-run/cloudflare";
import { encode } from "uqr";
import { z } from "zod";
import type { Shop } from "#domain/kernel";
import {
  type Caller,
  cancelTwoStepSetUp,
  renewRecoveryCodes,
  startTwoStepSetUp,
  turnOffTwoStep,
  turnOnTwoStep,
  viewTwoStep,
} from "#domain/people/accounts";
import { mapOk, ok, type Result } from "#values/result";
import { type NewRecoveryCodes, type TwoStepData, twoStepAnchor } from "./two-step-card";

const proof = { currentPassword: z.string(), code: z.string() };
export const twoStepForms = [
  z.object({ intent: z.literal("start-second-step") }),
  z.object({ intent: z.literal("cancel-second-step") }),
  z.object({ intent: z.literal("turn-on-second-step"), ...proof }),
  z.object({ intent: z.literal("change-second-step"), change: z.enum(["renew", "off"]), ...proof }),
] as const;

export async function loadTwoStep(shop: Shop, caller: Caller): Promise<TwoStepData | null> {
  const step = await viewTwoStep(shop, caller);
  return step?.state === "setting up" ? { ...step, qr: qrCode(step.uri) } : step;
}

export async function twoStepAction(
  shop: Shop,
  caller: Caller,
  input: z.output<(typeof twoStepForms)[number]>,
  path: string,
  finish: (to: string, message: string) => Response,
): Promise<Result<Response | NewRecoveryCodes>> {
  const toCard = (): Response => redirect(`${path}#${twoStepAnchor}`, 303);
  const showCodes = (recoveryCodes: string[]): NewRecoveryCodes => ({ recoveryCodes });
  switch (input.intent) {
    case "start-second-step":
      return mapOk(await startTwoStepSetUp(shop, caller), toCard);
    case "cancel-second-step":
      await cancelTwoStepSetUp(shop, caller.user);
      return ok(toCard());
    case "turn-on-second-step":
      return mapOk(await turnOnTwoStep(shop, caller, input), showCodes);
    case "change-second-step":
      if (input.change === "renew")
        return mapOk(await renewRecoveryCodes(shop, caller.user, input), showCodes);
      return mapOk(await turnOffTwoStep(shop, caller.user, input), () =>
        finish(path, "Two-step verification is off."),
      );
  }
}

export interface QrCode {
  /** The side of the square, in modules, with the blank border that scanners need. */
  size: number;
  /** An SVG path that strokes each run of dark modules. */
  path: string;
}

function qrCode(text: string): QrCode {
  const { size, data } = encode(text, { border: 4 });
  const runs = data.flatMap((row, y) =>
    [...row.map(Number).join("").matchAll(/1+/g)].map((run) => `M${run.index} ${y}.5h${run[0].length}`),
  );
  return { size, path: runs.join("") };
}
