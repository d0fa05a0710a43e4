/** Splits a list into runs, before each item for which `isCut` is true, given the run so far. */
export function splitBefore<Item>(
  items: readonly Item[],
  isCut: (item: Item, run: Item[]) => boolean,
): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && !isCut(item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}
