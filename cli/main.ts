import { parseArgs } from "node:util";
import { type Command, CommandError, type Flags, UsageError } from "./command";
import { bench } from "./commands/bench";
import { build } from "./commands/build";
import { dev } from "./commands/dev";
import { simulate } from "./commands/simulate";
import { start } from "./commands/start";
import { telegram } from "./commands/telegram";
import { test, testLong } from "./commands/test";
import { isCheckout } from "./package-root";

const COMMANDS = new Map(
  Object.entries({ start, telegram, dev, build, test, "test:long": testLong, bench, simulate }).filter(
    ([, command]) => isCheckout || !command.checkoutOnly,
  ),
);

export async function main([name = "--help", ...args]: string[]): Promise<void> {
  const command = COMMANDS.get(name);
  try {
    if (isHelp(name) || name === "help") console.log(overview());
    else if (!command) throw new UsageError(`There is no command "${name}".`);
    else if (args.some(isHelp)) console.log(usage(name, command));
    else await command.run(parseFlags(command, args));
  } catch (error) {
    console.error(error instanceof CommandError ? error.message : error);
    if (error instanceof UsageError) console.error(`\n${command ? usage(name, command) : overview()}`);
    process.exit(error instanceof UsageError ? 2 : 1);
  }
}

function isHelp(arg: string): boolean {
  return arg === "--help" || arg === "-h";
}

function parseFlags(command: Command, args: string[]): Flags {
  const options = Object.fromEntries(Object.keys(command.flags).map((f) => [f, { type: "string" } as const]));
  const flags: Flags = {};
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional") {
      throw new UsageError(`Did not expect "${token.value}". With npm, flags go after "--".`);
    }
    if (token.kind !== "option") continue;
    if (!Object.hasOwn(options, token.name)) throw new UsageError(`There is no flag ${token.rawName}.`);
    if (!token.value || token.value.startsWith("--")) throw new UsageError(`${token.rawName} needs a value.`);
    flags[token.name] = token.value;
  }
  return flags;
}

function overview(): string {
  const rows = [...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(12)}${summary}`);
  return ["Usage: cedi-bundles <command> [--help]", "", ...rows].join("\n");
}

function usage(name: string, { summary, flags }: Command): string {
  const rows = Object.entries(flags).map(
    ([flag, { placeholder, help }]) => `  ${`--${flag} ${placeholder}`.padEnd(18)}${help}`,
  );
  return [`cedi-bundles ${name}: ${summary}`, ...rows].join("\n");
}
