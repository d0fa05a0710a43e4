import { expect, test } from "vitest";
import { FairQueue } from "./fair-queue";

const take = (queue: FairQueue, length: number) => Array.from({ length }, () => queue.next()?.orderId);

test("payers take turns however their orders arrived, a newcomer first, and one payer's lots alternate", () => {
  const queue = new FairQueue();
  queue.add({ lot: "A", payer: "Ama", orderIds: [1, 2, 3] });
  queue.add({ lot: "B", payer: "Ama", orderIds: [4] });
  for (const id of [11, 12, 13]) queue.add({ lot: `K${id}`, payer: "Kofi", orderIds: [id] });
  expect(take(queue, 3)).toEqual([1, 11, 4]);

  queue.add({ lot: "E", payer: "Esi", orderIds: [21] });
  expect(take(queue, 6)).toEqual([21, 12, 2, 13, 3, undefined]);
});

test("a payer whose lot is read again, or who buys again at once, does not jump the queue", () => {
  const queue = new FairQueue();
  queue.add({ lot: "A", payer: "Ama", orderIds: [1] });
  queue.add({ lot: "K", payer: "Kofi", orderIds: [11, 12] });
  queue.add({ lot: "E", payer: "Esi", orderIds: [21] });
  expect(take(queue, 2)).toEqual([1, 11]);

  queue.remove(["K", "E"]);
  queue.add({ lot: "K", payer: "Kofi", orderIds: [12] });
  queue.add({ lot: "B", payer: "Ama", orderIds: [2] });
  queue.add({ lot: "E", payer: "Esi", orderIds: [21] });
  expect(take(queue, 3)).toEqual([21, 2, 12]);
});
