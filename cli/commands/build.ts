import { buildIfStale } from "../checkout/build-if-stale";
import type { Command } from "../command";

export const build: Command = {
  summary: "Build the Worker, if its sources have changed",
  flags: {},
  checkoutOnly: true,
  run: buildIfStale,
};
