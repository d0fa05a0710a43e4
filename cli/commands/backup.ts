import { type Command, type Flags, UsageError } from "../command";
import { TARGET_FLAGS } from "../target/flags";

export const backup: Command = {
  summary: "Copy the shop's database to a file",
  flags: {
    ...TARGET_FLAGS,
    out: { placeholder: "FILE", help: "Where to write it (default cedi-bundles-TIME.sql.gz)" },
  },
  async run(flags) {
    requireOneShop(flags);
    await (await import("../backup/make-backup")).makeBackup(flags);
  },
};

export const restore: Command = {
  summary: "Replace the shop's data with a backup, and leave outgoing work paused",
  positionals: [{ placeholder: "FILE", help: "What the backup command wrote" }],
  flags: { ...TARGET_FLAGS, yes: { help: "Replace the data that is there. A copy is kept" } },
  async run(flags, [file = ""]) {
    requireOneShop(flags);
    await (await import("../backup/restore-backup")).restoreBackup(file, flags);
  },
};

export const pause: Command = {
  summary: "Close the live shop before using D1's Time Travel",
  flags: {
    remote: { help: "The live shop. A local one is paused by stopping it" },
    undo: { help: "Open it again, if nothing was rewound" },
  },
  async run(flags) {
    if (!flags.remote) throw new UsageError("Add --remote. A local shop is paused by stopping it.");
    const { closeLiveShop, openLiveShop } = await import("../backup/live-database");
    await (flags.undo ? openLiveShop() : closeLiveShop());
    console.log(
      flags.undo
        ? "The shop is open again."
        : 'The shop is closed. Wait a minute for work in hand to end, rewind the database, then run "cedi-bundles recover --remote".',
    );
  },
};

export const recover: Command = {
  summary: "After Time Travel: hold open orders and top-ups, and open the shop with outgoing work paused",
  flags: TARGET_FLAGS,
  async run(flags) {
    requireOneShop(flags);
    await (await import("../backup/recover-shop")).recoverShop(flags);
  },
};

/** These reach the live shop before, or without, `openTarget` and its check. */
function requireOneShop({ remote, data }: Flags): void {
  if (remote && data) throw new UsageError("Give either --data or --remote, not both.");
}
