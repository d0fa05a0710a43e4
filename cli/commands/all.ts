import { buildIfStale } from "../checkout/build-if-stale";
import type { Command } from "../command";
import { bench } from "./bench";
import { simulate } from "./simulate";
import { check, test, testLong } from "./test";

const SHOP_FLAGS: Command["flags"] = {
  port: { placeholder: "N", help: "Port on 127.0.0.1 (default 8787; 0 picks a free one)" },
  data: { placeholder: "DIR", help: "Folder that keeps the shop's data (default .data)" },
  "env-file": { placeholder: "FILE", help: "NAME=value settings that override the local ones" },
  empty: { help: "Make a new shop as deploy leaves it, to rehearse in (kept in .data/empty by default)" },
};

const TARGET_FLAGS: Command["flags"] = {
  data: { placeholder: "DIR", help: "The stopped local shop in this folder (default .data)" },
  remote: { help: "The live shop, which was deployed from this folder" },
  "env-file": { placeholder: "FILE", help: "NAME=value settings that override the kept ones" },
};

/** In the order of `--help`. Code that needs the domain is imported on demand, since that is slow to load. */
export const ALL_COMMANDS: Record<string, Command> = {
  start: {
    summary: "Run the shop on this computer, with demo data or empty",
    flags: SHOP_FLAGS,
    run: async (flags) => (await import("../local/run-shop")).runStart(flags),
  },
  deploy: {
    summary: "Put the shop live on Cloudflare, or upgrade it",
    flags: {
      "dry-run": { help: "Build the bundle and print the steps, without reaching Cloudflare" },
      "env-file": { placeholder: "FILE", help: "NAME=value settings to add or change; NAME= removes one" },
      ask: { help: "Ask for the domain and the services' keys. Keys can also be pasted in the admin" },
      name: { placeholder: "NAME", help: "Of the Worker and its database (default cedi-bundles)" },
      "admin-phone": { placeholder: "NUMBER", help: "The first admin's phone number" },
      "admin-email": { placeholder: "ADDRESS", help: "The first admin's e-mail address" },
    },
    run: async (flags) => (await import("../deploy/run-deploy")).runDeploy(flags),
  },
  doctor: {
    summary: "Check a shop's settings, keys, bot, jobs and books, and say how to fix them",
    flags: TARGET_FLAGS,
    run: async (flags) => (await import("../doctor/run-doctor")).runDoctor(flags),
  },
  admin: {
    summary: "Create an admin, or let a locked-out one back in",
    flags: {
      phone: { placeholder: "NUMBER", help: "The admin's phone number" },
      email: { placeholder: "ADDRESS", help: "Needed for a new admin; replaces an existing account's" },
      username: { placeholder: "NAME", help: "For a new account (default admin- and the number)" },
      promote: { help: "Allow an account that is not an Admin to become one" },
      ...TARGET_FLAGS,
    },
    run: async (flags) => (await import("../admin/let-admin-in")).runAdmin(flags),
  },
  backup: {
    summary: "Copy the shop's database to a file",
    flags: {
      ...TARGET_FLAGS,
      out: { placeholder: "FILE", help: "Where to write it (default cedi-bundles-TIME.sql.gz)" },
    },
    run: async (flags) => (await import("../backup/make-backup")).makeBackup(flags),
  },
  restore: {
    summary: "Replace the shop's data with a backup, and leave outgoing work paused",
    positionals: [{ placeholder: "FILE", help: "What the backup command wrote" }],
    flags: { ...TARGET_FLAGS, yes: { help: "Replace the data that is there. A copy is kept" } },
    run: async (flags, [file = ""]) => (await import("../backup/restore-backup")).restoreBackup(file, flags),
  },
  pause: {
    summary: "Close the live shop before using D1's Time Travel",
    flags: {
      remote: { help: "The live shop. A local one is paused by stopping it" },
      undo: { help: "Open it again, if nothing was rewound" },
    },
    run: async (flags) => (await import("../backup/closed-shop")).pauseShop(flags),
  },
  recover: {
    summary: "After Time Travel: hold open orders and top-ups, and open the shop with outgoing work paused",
    flags: { ...TARGET_FLAGS, yes: { help: "Go on, though the shop was not closed with pause" } },
    run: async (flags) => (await import("../backup/recover-shop")).recoverShop(flags),
  },
  "import-users": {
    summary: "Bring in users, levels, opening balances and debts",
    positionals: [{ placeholder: "FILE", help: "A CSV or .xlsx with a phone column" }],
    flags: {
      ...TARGET_FLAGS,
      "dry-run": { help: "Show what would happen and name each bad row, changing nothing" },
      levels: {
        placeholder: "PAIRS",
        help: "What the file's own levels mean, such as dealer=Agent,admin=leave-out",
      },
      statuses: { placeholder: "PAIRS", help: "What its own statuses mean, such as 1=Active,0=Banned" },
      links: {
        placeholder: "FILE",
        help: "Where to write the set-password links (default password-links-TIME.csv)",
      },
    },
    run: async (flags, [file = ""]) => (await import("../user-import/import-file")).importFile(file, flags),
  },
  telegram: {
    summary: "Connect a Telegram bot to the shop",
    flags: {
      "env-file": {
        placeholder: "FILE",
        help: "Holds SHOP_URL, TELEGRAM_BOT_TOKEN and TELEGRAM_WEBHOOK_SECRET (default: the environment)",
      },
    },
    run: async (flags) => (await import("../telegram/connect-bot")).runTelegram(flags),
  },
  dev: {
    summary: "As start, rebuilding when a source file changes",
    flags: SHOP_FLAGS,
    checkoutOnly: true,
    run: async (flags) => (await import("../local/run-shop")).runDev(flags),
  },
  build: {
    summary: "Build the Worker, if its sources have changed",
    flags: {},
    checkoutOnly: true,
    run: buildIfStale,
  },
  check,
  test,
  "test:long": testLong,
  bench,
  simulate,
};
