import type { Doubt } from "./doubts";

/** A line of a list, or a row of a spreadsheet. */
export interface Line {
  /** Counted from 1. */
  line: number;
  /** The text to show to the buyer. */
  text: string;
  /** The text to parse: the line without its sender, or the relevant cells of a table row. */
  body: string;
  cells: string[];
  /** The chat message that it is part of. */
  message: Message | undefined;
  /** Set for a table row, whose order never continues on the next line. */
  isRow?: boolean;
  /** What a table row has in its columns of names. */
  customer?: string;
  /** Its network cell is empty, which may mean "as above". */
  lacksNetwork?: boolean;
  /** A doubt that comes from outside the body, such as from a status column. */
  doubt?: Doubt | undefined;
}

export interface Message {
  /** Undefined when it has only a label such as `Ama:`, which may name the sender or the receiver. */
  sender: string | undefined;
  /** Its sender had not written for a while. */
  isAfterPause: boolean;
}
