import { type Attempt, type AttemptState, isOutstanding, isWrittenOff, type SupplierReport } from "./attempt";

/** The attempt's state after this report. A report that is stale or proves nothing changes nothing. */
export function nextState(
  attempt: Pick<Attempt, "state" | "sends">,
  { source, outcome }: SupplierReport,
): AttemptState {
  const { state } = attempt;
  // Once a reference has been sent twice, a refusal of one call says nothing about the other.
  const isOnlyCall = state === "unknown" && source === "send" && attempt.sends === 1;
  switch (outcome) {
    case "accepted":
    case "repeat":
      return state === "unknown" || isWrittenOff(attempt) ? "accepted" : state;
    case "delivered":
      return state === "reversed" ? state : "delivered";
    case "failed":
      if (state === "delivered") return "reversed";
      return isOutstanding(attempt) ? "failed" : state;
    case "refused":
    case "size_not_sold":
    case "number_refused":
      return isOnlyCall ? "refused" : state;
    case "number_busy":
    case "out_of_funds":
    case "too_fast":
      return isOnlyCall ? "put_off" : state;
    case "not_bought":
      return isOutstanding(attempt) ? "not_bought" : state;
    case "not_found":
    case "out_of_reach":
    case "unknown_upstream":
    case "unknown":
      return state;
  }
}
