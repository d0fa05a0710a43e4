import type { Result } from "#values/result";

export interface Command {
  summary: string;
  /** The arguments that must follow the command's name, such as `FILE`. `run` gets them in this order. */
  positionals?: readonly { placeholder: string; help: string }[];
  /** A flag with a `placeholder` takes a value. One without is a switch, and reads "true" when given. */
  flags: Record<string, { placeholder?: string; help: string }>;
  /** Needs the sources, so an installed package does not offer it. */
  checkoutOnly?: boolean;
  run(flags: Flags, positionals: string[]): Promise<void>;
}

export type Flags = Record<string, string | undefined>;

/** An error that the user can fix. It is printed without a stack, and the exit code is 1. */
export class CommandError extends Error {}

/** A mistake in the command line itself. The exit code is 2. */
export class UsageError extends CommandError {}

export function valueOrThrow<T>(result: Result<T>): T {
  if (!result.ok) throw new CommandError(result.message);
  return result.value;
}
