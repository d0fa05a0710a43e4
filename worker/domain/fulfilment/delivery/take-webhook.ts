import { badSignature, type Shop, type WebhookCall } from "#domain/kernel";
import { ok, type Result } from "#values/result";
import { lookUpSoon, reportProgress } from "./progress";
import { type SupplierName, supplierOf } from "./supplier";

/** A genuine webhook about no order of ours is still acknowledged, or the supplier would keep sending it. */
export async function takeSupplierWebhook(
  shop: Shop,
  name: SupplierName,
  call: WebhookCall,
): Promise<Result<object>> {
  const read = supplierOf(shop, name)?.readWebhook?.(call) ?? badSignature;
  if (!read.ok) return read;
  const news = read.value;
  if (news?.progress) await reportProgress(shop, name, news.reference, news.progress, news.reply);
  else if (news) await lookUpSoon(shop, name, news.reference);
  return ok({ received: true });
}
