import { expect, onTestFinished, test, vi } from "vitest";
import { PageFeed } from "./page-feed";

function openFeed() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const startedAt = Date.now();
  const sent = [];
  return { sent, feed: new PageFeed(({ topics }) => sent.push([Date.now() - startedAt, ...topics])) };
}

test("a stream is told once in five seconds, and its last change is not lost", () => {
  const { feed, sent } = openFeed();

  for (let count = 0; count < 220; count++) {
    feed.add(["ordersUpdated"]);
    vi.advanceTimersByTime(50);
  }
  vi.advanceTimersByTime(60_000);

  expect(sent.map(([at]) => at)).toEqual([150, 5150, 10_150, 15_150]);
  expect(feed.isBusy()).toBe(false);
});

test("the few steps of one order are each told promptly, and a slow stream is still paced", () => {
  const { feed, sent } = openFeed();

  for (let count = 0; count < 12; count++) {
    feed.add(["ordersUpdated"]);
    vi.advanceTimersByTime(1000);
  }
  vi.advanceTimersByTime(60_000);

  expect(sent.map(([at]) => at)).toEqual([150, 1500, 2500, 3500, 8500, 13_500]);
});

test("a lone change is told at once, even beside another topic's stream", () => {
  const { feed, sent } = openFeed();
  for (let count = 0; count < 20; count++) {
    feed.add(["ordersUpdated"]);
    vi.advanceTimersByTime(50);
  }

  feed.add(["attentionUpdated"]);
  vi.advanceTimersByTime(60_000);

  expect(sent).toEqual([
    [150, "ordersUpdated"],
    [1150, "ordersUpdated", "attentionUpdated"],
  ]);
});
