import { levelNamed, userStatusNamed } from "#values/levels";
import { type Choice, type MappedColumn, type MappedWord, mappingChoices } from "#values/user-import";

/** A level or status that the shop does not have. Its `choice` is empty until the owner has made one. */
export type UnknownWord = MappedWord & { rows: number };

/** A column with more kinds than this holds something else, and its further rows are bad rows. */
const maxUnknownWords = 40;

const knownAs = {
  level: (word: string) => levelNamed(word.replace(/\p{P}|s$/gu, "")),
  status: (word: string) => userStatusNamed(word.replace(/\p{P}/gu, "")),
};

/** Reads levels and statuses through the owner's mapping, and keeps count of those that need it. */
export class WordReader {
  readonly unknown: UnknownWord[] = [];
  readonly #mapping: readonly MappedWord[];

  constructor(mapping: readonly MappedWord[]) {
    this.#mapping = mapping;
  }

  /** Undefined while the owner has not said what the word means. */
  read<Column extends MappedColumn>(column: Column, typed: string): Choice<Column> | undefined {
    const choices: readonly Choice<Column>[] = mappingChoices[column];
    const word = plainWord(typed);
    const known = knownAs[column](word);
    const usual = choices.find((choice) => choice === known);
    if (usual) return usual;

    const isThis = (one: MappedWord): boolean => one.column === column && plainWord(one.word) === word;
    const given = this.#mapping.find(isThis)?.choice;
    const chosen = choices.find((choice) => choice === given);
    const seen = this.unknown.find(isThis);
    if (seen) seen.rows++;
    else if (this.unknown.length < maxUnknownWords)
      this.unknown.push({ column, word: typed, choice: chosen ?? "", rows: 1 });
    return chosen;
  }
}

/** A spreadsheet may save the code `1` as `1.0`. */
function plainWord(typed: string): string {
  const word = typed.normalize("NFKC").toLowerCase().trim();
  return word.replace(/^(\d+)\.0+$/, "$1");
}
