import type { ReactElement } from "react";
import { formatCedis } from "#values/money";

export function Money({ pesewas, className }: { pesewas: number; className?: string }): ReactElement {
  return <span className={className}>{formatCedis(pesewas)}</span>;
}
