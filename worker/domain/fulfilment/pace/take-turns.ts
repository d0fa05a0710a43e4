import { followAttemptJob, sendOrder } from "#domain/fulfilment/delivery";
import {
  type BuyAnswer,
  type RateFacts,
  type Supplier,
  type SupplierName,
  supplierOf,
} from "#domain/fulfilment/suppliers";
import { logError, type Shop } from "#domain/kernel";
import { type JobHandler, runJob, type TaskSource, takeJobs } from "#domain/kernel/outbox";
import type { SendResult } from "./send-window";
import type { Call, EndedTurn, Exchange, Turn } from "./turn";

const sendResults: Partial<Record<BuyAnswer["outcome"], SendResult>> = {
  accepted: "good",
  delivered: "good",
  repeat: "good",
  unknown: "unknown",
  unknown_upstream: "unknown",
};

/** The tasks of a supplier's runner: each is a turn that its pacer gave, and is handed back when it ends. */
export function pacedTasks(
  getShop: () => Promise<Shop>,
  handlers: readonly JobHandler[],
  supplier: SupplierName,
  exchange: Exchange,
): TaskSource {
  const ended: EndedTurn[] = [];

  async function takeTurn(turn: Turn): Promise<void> {
    const shop = await getShop();
    const outcome: EndedTurn = { id: turn.id, calls: [], hasFailed: false };
    const counted = countingCalls(shop, supplier, outcome.calls);
    try {
      if ("orderId" in turn) await sendOrder(counted, supplier, turn.orderId);
      else {
        const wanted = turn.jobId === null ? { kind: followAttemptJob.kind } : { id: turn.jobId };
        const [job] = await takeJobs(shop, supplier, 1, wanted);
        if (job) await runJob(counted, handlers, job);
      }
    } catch (error) {
      logError("A turn at a supplier failed", error, { supplier });
      outcome.hasFailed = true;
    }
    ended.push(outcome);
  }

  return async (count) => {
    const handedBack = [...ended];
    const turns = count > 0 || handedBack.length > 0 ? await exchange(handedBack, count) : [];
    // Kept until the pacer has them, or a failed exchange would leave their slots taken until they expire.
    ended.splice(0, handedBack.length);
    return turns.map((turn) => () => takeTurn(turn));
  };
}

/** The shop, but each call to this supplier is added to `calls`. So no job can make one that goes uncounted. */
function countingCalls(shop: Shop, name: SupplierName, calls: Call[]): Shop {
  const supplier = supplierOf(shop, name);
  if (!supplier) return shop;
  const { lookUp, balance, packages } = supplier;

  function count<Answer>(
    answer: Answer,
    facts: RateFacts & { outcome?: string; callsMade?: number | undefined } = {},
    result: SendResult = "neutral",
  ): Answer {
    const {
      outcome,
      isRateLimited = outcome === "too_fast",
      retryAfterMs,
      callsAMinute,
      callsMade = 1,
    } = facts;
    // Only the last of an answer's calls can have been turned away.
    for (let call = 1; call < callsMade; call++) calls.push({ result: "neutral" });
    if (callsMade > 0) calls.push({ result, isRateLimited, retryAfterMs, callsAMinute });
    return answer;
  }
  const adapter: Supplier = {
    ...supplier,
    buy: (request) =>
      supplier.buy(request).then((answer) => count(answer, answer, sendResults[answer.outcome])),
    ...(lookUp && {
      lookUp: (sought) => lookUp.call(supplier, sought).then((answer) => count(answer, answer)),
    }),
    ...(balance && { balance: () => balance.call(supplier).then(count) }),
    ...(packages && { packages: () => packages.call(supplier).then(count) }),
  };
  return {
    ...shop,
    services: shop.services.map((service) => (service.name === name ? { ...service, adapter } : service)),
  };
}
