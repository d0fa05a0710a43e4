import { useActionData } from "@remix-run/react";
import { useState } from "react";
import type { Failure } from "./failure";

/** The action's last answer. Remix drops it at each live update, so it is held here. */
export function useAnswer<Answer>(): Answer | Failure | undefined {
  const answer = useActionData() as Answer | Failure | undefined;
  const [held, setHeld] = useState(answer);
  if (answer !== undefined && answer !== held) setHeld(answer);
  return answer ?? held;
}
