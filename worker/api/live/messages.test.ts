import { expect, test } from "vitest";
import type { Listener } from "#domain/office/live";
import { openLot } from "#tests/open-lot";
import { toMessages } from "./messages";

test("one change sends at most 20 messages, and the last says how many were left out", async () => {
  const { shop, buyer, news } = await openLot(50);
  const listener = { userId: buyer.id, level: buyer.level, status: buyer.status } as Listener;
  const placed = news.find((item) => item.kind === "orders");
  const omissions = (count: number) =>
    toMessages(shop, listener, [{ kind: "orders", records: placed.records.slice(0, count) }]).map(
      (sent) => sent.omitted,
    );
  expect(omissions(50)).toEqual([...Array(19).fill(undefined), 30]);
  expect(omissions(20)).toEqual(Array(20).fill(undefined));
  expect(toMessages(shop, { ...listener, userId: "another" }, [placed])).toEqual([]);
});
