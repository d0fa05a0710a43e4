export interface Command {
  summary: string;
  /** Every flag takes a value, which `--help` shows as `placeholder`. */
  flags: Record<string, { placeholder: string; help: string }>;
  /** Needs the sources, so an installed package does not offer it. */
  checkoutOnly?: boolean;
  run(flags: Flags): Promise<void>;
}

export type Flags = Record<string, string | undefined>;

/** Something that the person can put right. It is printed without a stack, and exits with 1. */
export class CommandError extends Error {}

/** The command line itself is wrong. It exits with 2. */
export class UsageError extends CommandError {}
