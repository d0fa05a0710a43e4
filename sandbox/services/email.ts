import { Hono } from "hono";
import { z } from "zod";
import type { MessageStandIn } from "../inbox";
import { sandboxValues } from "../settings";
import type { Surroundings } from "../stand-in";

const emailBody = z.object({
  from: z.string(),
  to: z.array(z.string()),
  subject: z.string(),
  text: z.string(),
});

/** Speaks Resend's sending call. Its `refuse` fault is a domain that is not verified. */
export function emailStandIn({ faults, inbox, now }: Surroundings): MessageStandIn {
  const byKey = new Map<string, { id: string; content: string }>();

  const api = new Hono().post("/emails", async (c) => {
    const error = (statusCode: 401 | 403 | 409 | 422, name: string, message: string): Response =>
      c.json({ statusCode, name, message }, statusCode);
    if (!c.req.header("User-Agent")) return c.text("error code: 1010", 403);
    if (c.req.header("Authorization") !== `Bearer ${sandboxValues("email").key}`) {
      return error(401, "validation_error", "API key is invalid");
    }
    const email = emailBody.safeParse(await c.req.json().catch(() => null)).data;
    if (!email) return error(422, "missing_required_field", "A required field is missing.");
    if (faults.strikes("refuse")) return error(403, "validation_error", "The domain is not verified.");

    const [id, content] = [crypto.randomUUID(), JSON.stringify(email)];
    const key = c.req.header("Idempotency-Key") ?? id;
    const earlier = byKey.get(key);
    if (earlier?.content === content) return c.json({ id: earlier.id });
    if (earlier) return error(409, "invalid_idempotent_request", "The key was used with another body.");
    byKey.set(key, { id, content });
    for (const to of email.to) inbox.add({ ...email, channel: "E-mail", to, at: now() });
    return c.json({ id });
  });

  return inbox.standIn("E-mail", api);
}
