import { and, eq, isNull, or } from "drizzle-orm";
import type { Shop, Write } from "#domain/kernel";
import { dayMs } from "#values/dates";
import { invalid, ok, type Result, refuse } from "#values/result";
import { storeLinks } from "./tables";

/** A link that a store gave up stays in chats and on posters, so no other store may take it for this long. */
const linkHoldDays = 180;
/** Enough to mend a spelling or escape a flood, and too few to hoard the good names. */
const maxHeldLinks = 5;

/** The writes that move a store to a link. The old one stops working, since a store may be changing it to escape abuse. */
export async function claimLink(shop: Shop, storeId: string, slug: string): Promise<Result<Write[]>> {
  const { db } = shop;
  const links = await db
    .select()
    .from(storeLinks)
    .where(or(eq(storeLinks.storeId, storeId), eq(storeLinks.slug, slug)));
  const held = links.filter(
    ({ releasedAt }) => releasedAt === null || releasedAt > shop.now() - linkHoldDays * dayMs,
  );
  const holder = held.find((link) => link.slug === slug);
  if (holder && holder.storeId !== storeId)
    return refuse(
      "already_taken",
      `The link "${slug}" is taken. Try adding your name or town to it.`,
      "slug",
    );
  if (holder?.releasedAt === null) return ok([]);
  if (!holder && held.length > maxHeldLinks) {
    const earlier = held.map((link) => link.slug).join(", ");
    return invalid(
      "slug",
      `You can change to a new link ${maxHeldLinks} times in ${linkHoldDays} days. For now, use one of ${earlier}.`,
    );
  }
  // Only the row as it was read is deleted. If another store has claimed the link since, the insert fails.
  const releasedAt = links.find((link) => link.slug === slug)?.releasedAt ?? null;
  return ok([
    ...(releasedAt === null
      ? []
      : [db.delete(storeLinks).where(and(eq(storeLinks.slug, slug), eq(storeLinks.releasedAt, releasedAt)))]),
    db
      .update(storeLinks)
      .set({ releasedAt: shop.now() })
      .where(and(eq(storeLinks.storeId, storeId), isNull(storeLinks.releasedAt))),
    db.insert(storeLinks).values({ slug, storeId }),
  ]);
}
