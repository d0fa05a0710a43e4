import type { RouteConfig } from "@hono/zod-openapi";
import { takeSupplierWebhook } from "#domain/fulfilment/delivery";
import { supplierPort } from "#domain/fulfilment/suppliers";
import { badSignature, byPort, type Port, type Service, type Shop, type WebhookCall } from "#domain/kernel";
import { telegramPort } from "#domain/messaging/telegram";
import { receiveTransferWebhook, transferPort } from "#domain/money/payouts";
import { momoPort } from "#domain/money/top-ups";
import { paymentPort, receivePaymentWebhook } from "#domain/selling/checkout";
import { refuseLargeJson } from "#values/body-limits";
import type { Result } from "#values/result";
import { type ApiContext, refusalResponse } from "./context";
import { momoWebhook } from "./endpoints/momo";

/** Refuses with `badSignature` when the caller is not the service, or its secret is not set. */
export type WebhookHandler = (shop: Shop, call: WebhookCall, service: string) => Promise<Result<object>>;

/** One for each kind of service. Only the adapter knows a call's format, so each has it checked and read there. */
const handlers = new Map<Port, WebhookHandler>([
  [paymentPort, receivePaymentWebhook],
  [transferPort, receiveTransferWebhook],
  [supplierPort, (shop, call, supplier) => takeSupplierWebhook(shop, supplier, call)],
  [telegramPort, async (shop, call) => telegramPort.of(shop)?.receive(shop, call) ?? badSignature],
  [momoPort, momoWebhook],
]);

export async function receiveWebhook(c: ApiContext): Promise<Response> {
  const { shop } = c.env;
  const service = shop.services.find(({ webhook }) => webhook?.path === c.req.path);
  if (!service) return c.notFound();
  const { headers, url } = c.req.raw;
  const body = new Uint8Array(await c.req.arrayBuffer());
  const result =
    refuseLargeJson(new TextDecoder().decode(body)) ??
    (await handOver(shop, service, { url, headers, body }));
  return result.ok ? c.json(result.value) : refusalResponse(c, result);
}

/** A service has one address for all its events, so each of its ports is given the call, and picks out its own. */
async function handOver(shop: Shop, service: Service, call: WebhookCall): Promise<Result<object>> {
  let result: Result<object> = badSignature;
  for (const handle of byPort(service).flatMap(({ port }) => handlers.get(port) ?? [])) {
    result = await handle(shop, call, service.name);
    if (!result.ok) break;
  }
  return result;
}

/** The webhooks' entries in the OpenAPI document. */
export function describeWebhooks({ services }: Shop): RouteConfig[] {
  return services
    .flatMap(({ webhook }) => webhook ?? [])
    .map(({ path, summary }) => ({
      method: "post",
      path,
      summary,
      tags: ["Webhooks"],
      security: [],
      responses: {
        200: { description: "Taken. It is safe to send again." },
        401: { description: "The signature or secret is wrong, or the shop has none set." },
      },
    }));
}
