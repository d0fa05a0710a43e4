import { useNavigation } from "@remix-run/react";
import { useContext, useEffect, useId, useRef, useState } from "react";
import type { Failure } from "../failure";
import { PageContext } from "../page-context";

type Submission = {
  pending: boolean;
  /** The idempotency key of the next send. */
  key: string;
  successes: number;
  /** Call on submit. False means that the form is already on its way. */
  begin: () => boolean;
};

/** Follows one form's sends. `failure` is the refusal that the form now shows. */
export function useSubmission(failure: Failure | null): Submission {
  const navigation = useNavigation();
  const [pending, setPending] = useState(false);
  const [successes, setSuccesses] = useState(0);
  // A ref, because a second tap can land before React has drawn the first.
  const stage = useRef<"idle" | "begun" | "sent" | "answered">("idle");

  useEffect(() => {
    if (stage.current === "idle") return;
    if (navigation.state === "idle") {
      if (stage.current === "begun") return;
      if (stage.current === "answered" && !failure) setSuccesses((count) => count + 1);
      stage.current = "idle";
      setPending(false);
    } else {
      // A navigation without the form's data interrupted the send, whose outcome is then unknown.
      stage.current = navigation.state === "loading" && navigation.formData ? "answered" : "sent";
    }
  }, [navigation, failure]);

  function begin(): boolean {
    if (stage.current !== "idle") return false;
    stage.current = "begun";
    setPending(true);
    return true;
  }

  // Not random: a tap before hydration and a tap after it must send the same key.
  const drawn = `${useContext(PageContext).seed}${useId()}`;
  // Without scripts a refusal draws a new page, which carries on with the key that was sent.
  const [first] = useState(failure?.values.idempotencyKey);
  const key = (successes === 0 && first) || `${drawn}${successes}`;
  return { pending, key, successes, begin };
}
