import { and, eq } from "drizzle-orm";
import {
  type Progress,
  type ReplyFacts,
  type SupplierName,
  type SupplierNews,
  supplierOf,
} from "#domain/fulfilment/suppliers";
import { badSignature, type Shop, type WebhookCall, withRetries } from "#domain/kernel";
import { ok, type Result } from "#values/result";
import { attempts, hasForeignReference } from "../tables";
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
  if (news) await takeNews(shop, name, news);
  return ok({ received: true });
}

async function takeNews(shop: Shop, name: SupplierName, news: SupplierNews): Promise<void> {
  const { reference: ours, progress, ...facts } = news;
  const reference = ours ?? (await attemptKnownAs(shop, name, facts.supplierReference));
  if (!reference) return;
  if (progress) await reportProgress(shop, name, reference, progress, facts);
  else await lookUpSoon(shop, name, reference);
}

/** The attempt that the supplier filed under a reference of its own. If it gave that to two, neither is meant. */
async function attemptKnownAs(
  { db }: Shop,
  supplier: SupplierName,
  theirs: string | undefined,
): Promise<string | undefined> {
  if (!theirs) return undefined;
  const [only, another] = await db
    .select({ reference: attempts.reference })
    .from(attempts)
    .where(and(eq(attempts.supplierReference, theirs), eq(attempts.supplier, supplier), hasForeignReference))
    .limit(2);
  return another ? undefined : only?.reference;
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
