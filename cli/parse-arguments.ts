import { parseArgs } from "node:util";
import { type Command, type Flags, UsageError } from "./command";

/** Reads what follows a command's name, as the arguments of its `run`. */
export function parseArguments(command: Command, args: string[]): [Flags, string[]] {
  const expected = command.positionals ?? [];
  const options = Object.fromEntries(
    Object.entries(command.flags).map(
      ([name, { placeholder }]) => [name, { type: placeholder ? "string" : "boolean" }] as const,
    ),
  );
  const flags: Flags = {};
  const positionals: string[] = [];
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional" && positionals.push(token.value) > expected.length) {
      // `npm start --port 1` keeps the flag for itself and passes on only its value.
      const hint = process.env.npm_command === "exec" ? "" : ' With npm, flags go after "--".';
      throw new UsageError(`Did not expect "${token.value}".${hint}`);
    }
    if (token.kind !== "option") continue;
    const { name, rawName, value } = token;
    if (!Object.hasOwn(options, name)) throw new UsageError(`There is no flag ${rawName}.`);
    if (options[name]?.type === "boolean") {
      if (value !== undefined) throw new UsageError(`${rawName} takes no value.`);
    } else if (!value || value.startsWith("--")) throw new UsageError(`${rawName} needs a value.`);
    flags[name] = value ?? "true";
  }
  const missing = expected[positionals.length];
  if (missing) throw new UsageError(`${missing.placeholder} is missing.`);
  return [flags, positionals];
}
