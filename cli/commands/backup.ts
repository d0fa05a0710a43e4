import { type Command, UsageError } from "../command";
import { TARGET_FLAGS } from "../target/flags";

export const backup: Command = {
  summary: "Copy the shop's database to a file",
  flags: {
    ...TARGET_FLAGS,
    out: { placeholder: "FILE", help: "Where to write it (default cedi-bundles-TIME.sql.gz)" },
  },
  run: async (flags) => (await import("../backup/make-backup")).makeBackup(flags),
};

export const restore: Command = {
  summary: "Replace the shop's data with a backup, and leave outgoing work paused",
  positionals: [{ placeholder: "FILE", help: "What the backup command wrote" }],
  flags: { ...TARGET_FLAGS, yes: { help: "Replace the data that is there. A copy is kept" } },
  run: async (flags, [file = ""]) => (await import("../backup/restore-backup")).restoreBackup(file, flags),
};

export const pause: Command = {
  summary: "Close the live shop before using D1's Time Travel",
  flags: {
    remote: { help: "The live shop. A local one is paused by stopping it" },
    undo: { help: "Open it again, if nothing was rewound" },
  },
  async run(flags) {
    if (!flags.remote) throw new UsageError("Add --remote. A local shop is paused by stopping it.");
    await (await import("../backup/closed-shop")).pauseShop({ undo: Boolean(flags.undo) });
  },
};

export const recover: Command = {
  summary: "After Time Travel: hold open orders and top-ups, and open the shop with outgoing work paused",
  flags: { ...TARGET_FLAGS, yes: { help: "Go on, though the shop was not closed with pause" } },
  run: async (flags) => (await import("../backup/recover-shop")).recoverShop(flags),
};
