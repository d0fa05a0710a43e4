import { createHash } from "node:crypto";
import { and, eq, notExists } from "drizzle-orm";
import type { Shop, Write } from "#domain/kernel";
import { type Image, imageIdIn, parseImage } from "#values/images";
import { invalid, mapOk, ok, type Result } from "#values/result";
import { productImages, products } from "./tables";

export interface ChosenImage {
  /** Null for no image. */
  id: string | null;
  writes: Write[];
}

/** `typed` is a data URL, the address of an image that the shop already has, or empty for none. */
export async function chooseImage(shop: Shop, typed: string): Promise<Result<ChosenImage>> {
  if (typed.trim() === "") return ok({ id: null, writes: [] });
  const knownId = imageIdIn(typed);
  if (knownId) {
    const isKnown = (await shop.db.$count(productImages, eq(productImages.id, knownId))) > 0;
    return isKnown ? ok({ id: knownId, writes: [] }) : invalid("image", "There is no image at that address.");
  }
  return newImage(shop, typed);
}

export function newImage(shop: Shop, dataUrl: string, ownerId = ""): Result<ChosenImage> {
  return mapOk(parseImage(dataUrl), (image) => imageWrites(shop, image, ownerId));
}

/** An image with an `ownerId` gets an id that nobody else's upload shares, so that its owner can delete it. */
export function imageWrites(shop: Shop, image: Image, ownerId: string): ChosenImage & { id: string } {
  const id = createHash("sha256")
    .update(ownerId + image.base64)
    .digest("hex")
    .slice(0, 32);
  const insert = shop.db.insert(productImages).values({ id, ...image });
  return { id, writes: [insert.onConflictDoNothing()] };
}

/** It spares an image that an admin has since put on a product. */
export function deleteImageWrite({ db }: Shop, id: string): Write {
  const isUnused = notExists(db.select({ id: products.id }).from(products).where(eq(products.imageId, id)));
  return db.delete(productImages).where(and(eq(productImages.id, id), isUnused));
}

export async function findImage({ db }: Shop, id: string): Promise<Image | undefined> {
  return (await db.select().from(productImages).where(eq(productImages.id, id)))[0];
}
