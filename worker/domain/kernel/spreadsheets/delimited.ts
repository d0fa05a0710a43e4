import Papa from "papaparse";

export interface Row {
  /** Where it starts, counted from 1. */
  line: number;
  cells: string[];
  /** Some of its text is struck through, which only a workbook can show. */
  isStruck?: boolean;
  /** The text of those cells that are merged with the row above. */
  merged?: string[];
}

export const delimiters = ["\t", ";", ",", "|"];

export function splitLines(text: string): string[] {
  return text.split(/\r\n|[\n\r\u2028\u2029\u0085]/);
}

/** Parses CSV or TSV. A stray quote would swallow later rows, so on an error each line is parsed alone. */
export function splitRows(lines: readonly string[], delimiter: string): Row[] {
  const { data, errors } = Papa.parse<string[]>(lines.join("\n"), { delimiter, newline: "\n" });
  if (errors.length > 0)
    return lines.map((text, place) => ({ line: place + 1, cells: splitCells(text, delimiter) }));
  let line = 1;
  return data.map((cells) => {
    const row = { line, cells };
    line += cells.join("").split("\n").length;
    return row;
  });
}

export function splitCells(text: string, delimiter: string): string[] {
  if (text.indexOf('"') === text.lastIndexOf('"')) return text.split(delimiter);
  // The bare parser, because setting up `Papa.parse` costs far more than reading one line.
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  const { data, errors }: Papa.ParseResult<string[]> = parser.parse(text, 0, false);
  return (errors.length === 0 && data[0]) || text.split(delimiter);
}
