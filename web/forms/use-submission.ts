import { useLocation, useNavigation } from "@remix-run/react";
import { useContext, useEffect, useId, useRef, useState } from "react";
import { PageContext } from "../layout/page-context";
import { useHasArrived } from "../remix-internals/router-state";
import { followNextSend, type Send } from "./client-action";
import type { Failure } from "./failure";

type Submission = {
  pending: boolean;
  /**
   * The idempotency key of the next send: the address's, if it has one. Otherwise the form has its own,
   * until the shop answers that the work is done or that the key is used.
   */
  key: string;
  successes: number;
  /** Call on submit. False means that the form is already on its way. */
  begin: () => boolean;
};

/** Follows one form's sends. `failure` is the refusal of the latest one. */
export function useSubmission(failure: Failure | null, onSuccess?: () => void): Submission {
  const [navigation, location] = [useNavigation(), useLocation()];
  const hasArrived = useHasArrived();
  const [pending, setPending] = useState(false);
  const [successes, setSuccesses] = useState(0);
  const [spentKeys, setSpentKeys] = useState(0);
  // A ref, because a second tap can land before React has drawn the first.
  const send = useRef<Send | null>(null);
  const succeed = useRef(onSuccess);
  succeed.current = onSuccess;

  // It also runs when `navigation` or `location` is drawn, since `hasArrived` then changes its answer.
  useEffect(() => {
    if (!send.current) return;
    // A refusal ends the send at once. The page's reload that follows it can take seconds on a slow line.
    if (!failure && !hasArrived()) return;
    // A send that another navigation interrupted is neither refused nor accepted.
    const isDone = !failure && send.current.isAccepted;
    if (isDone) {
      setSuccesses((count) => count + 1);
      succeed.current?.();
    }
    if (isDone || spendsKey(failure)) setSpentKeys((count) => count + 1);
    send.current = null;
    setPending(false);
  }, [navigation, location, hasArrived, failure]);

  function begin(): boolean {
    if (send.current) return false;
    send.current = followNextSend();
    setPending(true);
    return true;
  }

  // Not random: a tap before hydration and a tap after it must send the same key.
  const drawn = `${useContext(PageContext).seed}${useId()}`;
  // Without scripts a refusal draws a new page, which carries on with the key that was sent.
  const [carried] = useState(spendsKey(failure) ? undefined : failure?.values.idempotencyKey);
  const key =
    new URLSearchParams(location.search).get("key") || (spentKeys === 0 && carried) || `${drawn}${spentKeys}`;
  return { pending, key, successes, begin };
}

/** The user has been told that an earlier send went through, so what they send next is new. */
function spendsKey(failure: Failure | null): boolean {
  return failure?.code === "key_reused";
}
