import { z } from "zod";
import {
  confirmRestoredKeys,
  type KeyTest,
  makeSecret,
  removeConnection,
  requestWebhookSecret,
  saveConnection,
  showSecret,
  testConnection,
} from "#domain/office/connections";
import { connectionsPath } from "#values/connections";
import type { Refused } from "../../forms/form.server";
import type { Flash } from "../../http/flash.server";
import type { AdminPost } from "../../http/route.server";

const proof = { currentPassword: z.string(), code: z.string().default("") };
const change = {
  ...proof,
  service: z.string(),
  version: z.coerce.number().int(),
  idempotencyKey: z.string(),
};

const changes = z.discriminatedUnion("intent", [
  // Every other field is one of the service's settings.
  z.looseObject({ intent: z.literal("save"), ...change, isForced: z.string().optional() }),
  z.object({ intent: z.literal("remove"), ...change }),
  z.object({ intent: z.literal("register"), ...change }),
  z.object({ intent: z.literal("make"), ...change }),
  z.object({ intent: z.literal("show"), ...proof, service: z.string() }),
  z.object({ intent: z.literal("confirm"), ...proof, services: z.array(z.string()) }),
]);
/** Each card's Test has an intent of its own, so that a refusal shows in that card alone. */
export const schema = changes.or(
  z.object({ intent: z.templateLiteral(["test ", z.string()]), service: z.string() }),
);

export type ShownSecret = { secret: string };

const TEST_TONES: Record<KeyTest["verdict"], Flash["tone"]> = {
  accepted: "success",
  refused: "danger",
  unreachable: "warning",
  unclear: "warning",
  untried: "info",
};

export async function act(post: AdminPost<typeof schema>): Promise<Response | Refused | ShownSecret> {
  const { shop, admin, input, refuse } = post;
  const finish = (message: string | Flash): Response => post.finish(connectionsPath, message);
  switch (input.intent) {
    case "save": {
      const { intent, service, version, idempotencyKey, currentPassword, code, isForced, ...rest } = input;
      const saved = await saveConnection(shop, admin, {
        service,
        version,
        idempotencyKey,
        proof: { currentPassword, code },
        typed: textFields(rest),
        isForced: isForced !== undefined,
      });
      return saved.ok ? finish(describeSaved(saved.value)) : refuse(saved);
    }
    case "remove": {
      const removed = await removeConnection(shop, admin, { ...input, proof: input });
      return removed.ok ? finish("Removed.") : refuse(removed);
    }
    case "register": {
      const asked = await requestWebhookSecret(shop, admin, { ...input, proof: input });
      if (!asked.ok) return refuse(asked);
      return finish(
        asked.value
          ? "The webhook is registered, and its secret is saved."
          : {
              tone: "info",
              text: "That was already sent, and its outcome is not known here. To be sure, register it again.",
            },
      );
    }
    case "make": {
      const made = await makeSecret(shop, admin, { ...input, proof: input });
      if (!made.ok) return refuse(made);
      return made.value
        ? { secret: made.value }
        : finish("The secret is made. Press Show secret to copy it.");
    }
    case "show": {
      const shown = await showSecret(shop, admin, input.service, input);
      return shown.ok ? { secret: shown.value } : refuse(shown);
    }
    case "confirm": {
      const confirmed = await confirmRestoredKeys(shop, admin, input.services, input);
      return confirmed.ok ? finish("Confirmed.") : refuse(confirmed);
    }
    default: {
      const test = await testConnection(shop, admin, input.service);
      return test.ok ? finish({ tone: TEST_TONES[test.value.verdict], text: test.value.text }) : refuse(test);
    }
  }
}

/** `parseForm` adds an empty list for each list field of the other forms. */
function textFields(fields: Record<string, unknown>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : [])),
  );
}

function describeSaved(test: KeyTest | null): string | Flash {
  if (!test) return "Saved.";
  const isFine = test.verdict === "accepted" || test.verdict === "untried";
  return { tone: isFine ? "success" : "warning", text: `Saved. ${test.text}` };
}
