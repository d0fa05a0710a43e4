import { type Command, CommandError, UsageError } from "./command";
import { ALL_COMMANDS } from "./commands/all";
import { isCheckout } from "./package-root";
import { parseArguments } from "./parse-arguments";
import { requireOneShop } from "./target/live-folder";

export const COMMANDS = new Map(
  Object.entries(ALL_COMMANDS).filter(([, command]) => isCheckout || !command.checkoutOnly),
);

export async function main([name = "--help", ...args]: string[]): Promise<void> {
  const command = COMMANDS.get(name);
  try {
    if (isHelp(name) || name === "help") console.log(overview());
    else if (!command) throw new UsageError(`There is no command "${name}".`);
    else if (args.some(isHelp)) console.log(usage(name, command));
    else await run(command, args);
  } catch (error) {
    console.error(error instanceof CommandError ? error.message : error);
    if (error instanceof UsageError) console.error(`\n${command ? usage(name, command) : overview()}`);
    process.exit(error instanceof UsageError ? 2 : 1);
  }
}

function run(command: Command, args: string[]): Promise<void> {
  const [flags, positionals] = parseArguments(command, args);
  if (command.flags.remote && command.flags.data) requireOneShop(flags);
  return command.run(flags, positionals);
}

function isHelp(arg: string): boolean {
  return arg === "--help" || arg === "-h";
}

function overview(): string {
  const rows = [...COMMANDS].map(([name, { summary }]): Row => [name, summary]);
  return ["Usage: cedi-bundles <command> [--help]", "", ...columns(rows)].join("\n");
}

function usage(name: string, { summary, flags, positionals = [] }: Command): string {
  const rows = [
    ...positionals.map(({ placeholder, help }): Row => [placeholder, help]),
    ...Object.entries(flags).map(
      ([flag, { placeholder = "", help }]): Row => [`--${flag} ${placeholder}`, help],
    ),
  ];
  const call = [name, ...positionals.map(({ placeholder }) => placeholder)].join(" ");
  return [`cedi-bundles ${call}: ${summary}`, ...columns(rows)].join("\n");
}

type Row = [term: string, meaning: string];

function columns(rows: Row[]): string[] {
  const width = Math.max(...rows.map(([term]) => term.length)) + 3;
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}${meaning}`);
}
