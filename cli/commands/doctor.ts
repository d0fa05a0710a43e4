import type { Command } from "../command";
import { TARGET_FLAGS } from "../target/flags";

export const doctor: Command = {
  summary: "Check a shop's settings, keys, bot, jobs and books, and say how to fix them",
  flags: TARGET_FLAGS,
  run: async (flags) => (await import("../doctor/run-doctor")).runDoctor(flags),
};
