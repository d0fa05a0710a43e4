import type { UserList } from "#domain/office/user-import";
import { type MappedColumn, type MappedWord, mappingChoices } from "#values/user-import";
import { type Flags, UsageError } from "../command";

const FLAGS = { level: "levels", status: "statuses" } as const;

/** Reads `--levels dealer=Agent,vip=SuperAgent` and `--statuses 1=Active`. */
export function mappingOf(flags: Flags): MappedWord[] {
  return [...pairsOf("level", flags.levels), ...pairsOf("status", flags.statuses)];
}

/** A line for each flag that would explain words of the file. */
export function mappingAdvice({ unknownWords }: UserList): string[] {
  return (["level", "status"] as const).flatMap((column) => {
    const words = unknownWords.filter((one) => one.column === column);
    if (words.every(({ choice }) => choice)) return [];
    const pairs = words.map(({ word, choice }) => `${word}=${choice || "?"}`).join();
    return `Add --${FLAGS[column]} "${pairs}", with each ? as one of ${mappingChoices[column].join(", ")}.`;
  });
}

function pairsOf(column: MappedColumn, typed = ""): MappedWord[] {
  return typed
    .split(",")
    .filter((pair) => pair.trim())
    .map((pair) => {
      const [word = "", given = ""] = pair.split("=");
      const name = given.replace(/\s/g, "").toLowerCase();
      const choice = mappingChoices[column].find((one) => one.toLowerCase() === name);
      if (choice) return { column, word, choice };
      const choices = mappingChoices[column].join(", ");
      throw new UsageError(`--${FLAGS[column]} cannot use "${pair}". After the =, write one of ${choices}.`);
    });
}
