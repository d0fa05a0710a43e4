import type { ClientActionFunctionArgs } from "@remix-run/react";
import { ConnectionLost } from "../remix-internals/connection";
import { isFailure, toFailure, typedValues } from "./failure";

const SEND_FAILED =
  "The connection was lost, so we could not tell whether this went through. Try again: it will not be done twice.";

/** One send of a form. It is accepted once the shop has answered without a refusal. */
export type Send = { isAccepted: boolean };

let nextSend: Send = { isAccepted: false };

/** Call as a form is submitted, to learn its outcome even if a busy phone draws none of the steps. */
export function followNextSend(): Send {
  nextSend = { isAccepted: false };
  return nextSend;
}

/**
 * Every route with an action exports this. A lost connection becomes a refusal, which keeps the form on the
 * screen where Remix would show an error page. The form is never sent again unasked.
 */
export async function clientAction({ request, serverAction }: ClientActionFunctionArgs): Promise<unknown> {
  // Interrupted while its route's script loaded, so `nextSend` may be a later form's.
  if (request.signal.aborted) throw request.signal.reason;
  const send = nextSend;
  nextSend = { isAccepted: false };
  const copy = request.clone();
  try {
    const answer = await serverAction();
    send.isAccepted = !isFailure(answer);
    return answer;
  } catch (thrown) {
    // A redirect is thrown.
    send.isAccepted = thrown instanceof Response;
    if (!(thrown instanceof ConnectionLost)) throw thrown;
    return toFailure({ code: "connection_lost", message: SEND_FAILED }, typedValues(await copy.formData()));
  }
}
