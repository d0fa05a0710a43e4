import { type Progress, type ReplyFacts, type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import { badSignature, type Shop, type WebhookCall, withRetries } from "#domain/kernel";
import { ok, type Result } from "#values/result";
import { readAttemptContext } from "./attempt";
import { queueLookUps } from "./look-up";
import { applyReport } from "./record-report";

/** A genuine webhook about no order of ours is still acknowledged, or the supplier would keep sending it. */
export async function takeSupplierWebhook(
  shop: Shop,
  name: SupplierName,
  call: WebhookCall,
): Promise<Result<object>> {
  const read = supplierOf(shop, name)?.readWebhook?.(call) ?? badSignature;
  if (!read.ok) return read;
  const news = read.value;
  if (news?.progress) await reportProgress(shop, name, news.reference, news.progress, news);
  else if (news) await lookUpSoon(shop, name, news.reference);
  return ok({ received: true });
}

/** Records what a supplier's signed webhook says. A reference that was not sent to that supplier is ignored. */
export async function reportProgress(
  shop: Shop,
  supplier: SupplierName,
  reference: string,
  progress: Progress,
  facts: ReplyFacts,
): Promise<void> {
  await withRetries(shop, async () => {
    const context = await readAttemptContext(shop, reference);
    if (context?.attempt.supplier !== supplier) return;
    await applyReport(shop, context, { ...facts, source: "webhook", outcome: progress });
  });
}

/** For a webhook whose content cannot be trusted: it only triggers a look-up. */
async function lookUpSoon(shop: Shop, supplier: SupplierName, reference: string): Promise<void> {
  const context = await readAttemptContext(shop, reference);
  if (context?.attempt.supplier === supplier) await queueLookUps(shop, [context.attempt]);
}
