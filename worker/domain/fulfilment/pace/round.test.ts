import { expect, test } from "vitest";
import { Round } from "./round";

const take = (round: Round, length: number) => Array.from({ length }, () => round.next()?.orderId);

test("payers take turns however their orders arrived, a newcomer first, and one payer's lots alternate", () => {
  const round = new Round();
  round.add({ lot: "A", payer: "Ama", orderIds: [1, 2, 3] });
  round.add({ lot: "B", payer: "Ama", orderIds: [4] });
  for (const id of [11, 12, 13]) round.add({ lot: `K${id}`, payer: "Kofi", orderIds: [id] });
  expect(take(round, 3)).toEqual([1, 11, 4]);

  round.add({ lot: "E", payer: "Esi", orderIds: [21] });
  expect(take(round, 6)).toEqual([21, 12, 2, 13, 3, undefined]);
});

test("a payer whose lot is read again, or who buys again at once, does not jump the queue", () => {
  const round = new Round();
  round.add({ lot: "A", payer: "Ama", orderIds: [1] });
  round.add({ lot: "K", payer: "Kofi", orderIds: [11, 12] });
  round.add({ lot: "E", payer: "Esi", orderIds: [21] });
  expect(take(round, 2)).toEqual([1, 11]);

  round.remove(["K", "E"]);
  round.add({ lot: "K", payer: "Kofi", orderIds: [12] });
  round.add({ lot: "B", payer: "Ama", orderIds: [2] });
  round.add({ lot: "E", payer: "Esi", orderIds: [21] });
  expect(take(round, 3)).toEqual([21, 2, 12]);
});
