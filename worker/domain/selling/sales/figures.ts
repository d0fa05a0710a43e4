import { sumOf } from "#values/money";

/** What some sales come to. */
export interface Figures {
  count: number;
  /** What the agent's customers paid. */
  takingsPesewas: number;
  profitPesewas: number;
}

export function sumFigures(rows: readonly Figures[]): Figures {
  return {
    count: sumOf(rows, (row) => row.count),
    takingsPesewas: sumOf(rows, (row) => row.takingsPesewas),
    profitPesewas: sumOf(rows, (row) => row.profitPesewas),
  };
}
