// What a supplier's pacer and its runners say to each other. It is plain data, since it crosses between objects.

import type { RateFacts } from "#domain/fulfilment/suppliers";
import type { SendResult } from "./send-window";

/** Permission to make one call: to send an order, or to run a job. With no job's id, the oldest routine look-up. */
export type Turn = { id: string } & ({ orderId: number } | { jobId: number | null });

export interface EndedTurn {
  id: string;
  /** The calls that it made to the supplier. A look-up that leads to a resend makes two. */
  calls: Call[];
  /** The shop itself failed, as when D1 is down. */
  hasFailed: boolean;
}

export interface Call extends RateFacts {
  result: SendResult;
}

/** A runner hands back the turns that have ended, and gets up to `count` new ones. */
export type Exchange = (ended: EndedTurn[], count: number) => Promise<Turn[]>;
