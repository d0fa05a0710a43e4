import type { Command } from "../command";

export const deploy: Command = {
  summary: "Put the shop live on Cloudflare, or upgrade it",
  flags: {
    "dry-run": { help: "Build the bundle and print the steps, without reaching Cloudflare" },
    "env-file": { placeholder: "FILE", help: "NAME=value settings to add or change; NAME= removes one" },
    ask: { help: "Ask for the services' keys again, as the first run does" },
    name: { placeholder: "NAME", help: "Of the Worker and its database (default cedi-bundles)" },
    "admin-phone": { placeholder: "NUMBER", help: "The first admin's phone number" },
    "admin-email": { placeholder: "ADDRESS", help: "The first admin's e-mail address" },
  },
  run: async (flags) => (await import("../deploy/run-deploy")).runDeploy(flags),
};
