const roundPesewas = [5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000].map((cedis) => cedis * 100);

/** The amounts that a top-up offers at a tap: the minimum, then the next three round ones. */
export function commonTopUpPesewas(minPesewas: number): number[] {
  return [minPesewas, ...roundPesewas.filter((pesewas) => pesewas > minPesewas)].slice(0, 4);
}
