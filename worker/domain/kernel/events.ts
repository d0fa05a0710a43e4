// An event lets a feature tell the areas above it of a change without importing them. Its subscribers
// are listed in `registry.ts`, and what they write commits in the same transaction as the change.
import type { Write } from "./database/transaction";
import { type JobToAdd, jobWrites } from "./outbox/enqueue";
import type { Shop } from "./shop";

export interface DomainEvent<Payload> {
  /** Never set. It ties the payload's type to the event, which is known by its identity. */
  readonly payload?: Payload;
}

/** A function that gives writes, or a job to add with the event's payload. */
type Subscriber<Payload> = ((shop: Shop, payload: Payload) => Write[]) | JobToAdd<Payload>;

export interface Subscription {
  event: DomainEvent<unknown>;
  subscribers: Subscriber<never>[];
}

export function defineEvent<Payload>(): DomainEvent<Payload> {
  return {};
}

export function on<Payload>(
  event: DomainEvent<Payload>,
  ...subscribers: Subscriber<NoInfer<Payload>>[]
): Subscription {
  return { event, subscribers };
}

/** The writes of the event's subscribers for each payload, to commit after those of the change. The jobs share one insert. */
export function eventWrites<Payload>(
  shop: Shop,
  event: DomainEvent<Payload>,
  ...payloads: NoInfer<Payload>[]
): Write[] {
  const subscribers = shop.registry.subscriptions.flatMap((one) =>
    one.event === event ? (one.subscribers as Subscriber<Payload>[]) : [],
  );
  const jobs = subscribers.filter((one) => typeof one !== "function");
  const writes = subscribers.flatMap((one) =>
    typeof one === "function" ? payloads.flatMap((payload) => one(shop, payload)) : [],
  );
  return [...writes, ...jobWrites(shop, jobs, payloads)];
}
