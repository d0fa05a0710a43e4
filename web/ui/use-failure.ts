import { useActionData } from "@remix-run/react";
import { useState } from "react";
import { type Failure, isFailure } from "../failure";
import { useHydrated } from "./use-hydrated";

/**
 * The action's last refusal of the form with this intent, and a function that forgets it.
 * Remix drops an action's answer at each live update, so it is held here.
 */
export function useFailure(intent: string | undefined): [Failure | null, () => void] {
  const answer = useActionData();
  const hydrated = useHydrated();
  // An answer that is older than the form was meant for an earlier one, unless the server drew both.
  const [seen, setSeen] = useState(hydrated ? answer : undefined);
  const [failure, setFailure] = useState<Failure | null>(null);
  if (answer !== seen) {
    setSeen(answer);
    if (isFailure(answer) && answer.values.intent === intent) setFailure(answer);
  }
  return [failure, () => setFailure(null)];
}
