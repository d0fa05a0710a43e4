import type { OpenAPIHono } from "@hono/zod-openapi";
import type { WebhookCall } from "#domain/kernel/crypto/webhook";
import type { Shop } from "#domain/kernel/shop";
import { refuseLargeJson } from "#values/body-limits";
import type { Result } from "#values/result";
import { type ApiEnv, refusalResponse } from "./context";

/** A call from an outside service. Only its adapter knows the format, so the adapter checks and reads it. */
export interface Webhook {
  /** It is served at `/webhooks/<name>`. */
  name: string;
  summary: string;
  /** Refuses with `badSignature` when the caller is not the service, or its secret is not set. */
  handle(shop: Shop, call: WebhookCall): Promise<Result<object>>;
}

export function mountWebhooks(app: OpenAPIHono<ApiEnv>, webhooks: Webhook[]): void {
  for (const { name, summary, handle } of webhooks) {
    const path = `/webhooks/${name}`;
    app.openAPIRegistry.registerPath({
      method: "post",
      path,
      summary,
      tags: ["Webhooks"],
      security: [],
      responses: {
        200: { description: "Taken. It is safe to send again." },
        401: { description: "The signature or secret is wrong, or the shop has none set." },
      },
    });
    app.post(path, async (c) => {
      const { headers, url } = c.req.raw;
      const body = new Uint8Array(await c.req.arrayBuffer());
      const result =
        refuseLargeJson(new TextDecoder().decode(body)) ?? (await handle(c.env.shop, { url, headers, body }));
      return result.ok ? c.json(result.value) : refusalResponse(c, result);
    });
  }
}
