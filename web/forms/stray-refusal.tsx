import { useActionData, useLocation, useNavigation } from "@remix-run/react";
import { type ReactElement, useEffect, useState } from "react";
import { Message } from "../ui/message";
import { type Failure, isFailure } from "./failure";
import { isOnShow } from "./use-failure";

/**
 * Shows a refusal whose form has left the page, as "Take by hand" does once someone else has the order.
 * A page whose forms come and go with its data draws this last, after each form has claimed its own.
 */
export function StrayRefusal(): ReactElement | null {
  const answer = useActionData();
  const { pathname, search } = useLocation();
  const address = pathname + search;
  const isSending = useNavigation().state === "submitting";
  // Remix drops an action's answer at each live update, so it is held until the person moves on.
  const [held, setHeld] = useState<{ failure: Failure; address: string }>();
  if (isFailure(answer) && answer !== held?.failure) setHeld({ failure: answer, address });
  const failure = held?.address === address ? held.failure : undefined;
  const [dropped, setDropped] = useState<Failure>();
  if (isSending && failure && failure !== dropped) setDropped(failure);

  // A form that leaves in this very draw was removed by new data, and not closed by the person.
  const wasOnShow = failure && isOnShow.get(failure);
  const [abandoned, setAbandoned] = useState<Failure>();
  useEffect(() => {
    if (wasOnShow && !isOnShow.get(failure)) setAbandoned(failure);
  });

  if (!failure || failure === dropped || (isOnShow.has(failure) && failure !== abandoned)) return null;
  return (
    <div className="sticky bottom-20 z-20 mt-4 rounded-xl bg-surface shadow-lg">
      <Message tone="danger">{failure.message}</Message>
    </div>
  );
}
