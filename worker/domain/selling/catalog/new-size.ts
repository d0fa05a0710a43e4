/** Puts a package before the first larger one, which keeps the owner's order. One without a size goes last. */
export function withNewSize<Item extends { sizeMb: number | null }>(packages: Item[], item: Item): Item[] {
  const place = packages.findIndex(({ sizeMb }) => (sizeMb ?? 0) > (item.sizeMb ?? Number.POSITIVE_INFINITY));
  return packages.toSpliced(place < 0 ? packages.length : place, 0, item);
}
