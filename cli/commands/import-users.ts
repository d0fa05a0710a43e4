import type { Command } from "../command";
import { TARGET_FLAGS } from "../target/flags";

export const importUsers: Command = {
  summary: "Bring in users, levels and opening balances",
  positionals: [{ placeholder: "FILE", help: "A CSV or .xlsx with a phone column" }],
  flags: {
    ...TARGET_FLAGS,
    "dry-run": { help: "Show what would happen and name each bad row, changing nothing" },
    links: {
      placeholder: "FILE",
      help: "Where to write the set-password links (default password-links-TIME.csv)",
    },
  },
  run: async (flags, [file = ""]) => (await import("../user-import/import-file")).importFile(file, flags),
};
