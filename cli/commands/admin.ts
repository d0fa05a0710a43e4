import type { Command } from "../command";
import { TARGET_FLAGS } from "../target/flags";

export const admin: Command = {
  summary: "Create an admin, or let a locked-out one back in",
  flags: {
    phone: { placeholder: "NUMBER", help: "The admin's phone number" },
    email: { placeholder: "ADDRESS", help: "Needed for a new admin; replaces an existing account's" },
    username: { placeholder: "NAME", help: "For a new account (default admin- and the number)" },
    promote: { help: "Allow an account that is not an Admin to become one" },
    ...TARGET_FLAGS,
  },
  run: async (flags) => (await import("../admin/let-admin-in")).runAdmin(flags),
};
