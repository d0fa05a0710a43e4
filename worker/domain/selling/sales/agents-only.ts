import { banned, type User } from "#domain/people/accounts";
import { isAgentLevel } from "#values/levels";
import { type Refusal, refuse } from "#values/result";

/** An agent's API key may read her sales, as it may her orders. */
export function refuseNonSeller({ level, status }: User): Refusal | undefined {
  if (status !== "Active") return banned;
  return isAgentLevel(level)
    ? undefined
    : refuse("forbidden", "Only an Agent or a Super Agent has sales to see.");
}
