import type { Doubt } from "./doubts";

/** A line of a list, or a row of a spreadsheet. */
export interface Line {
  /** Counted from 1. */
  line: number;
  /** What a person sees. */
  text: string;
  /** What to read: the text without its sender, or the cells that matter in a table's row. */
  body: string;
  cells: string[];
  /** The chat message that it is part of. */
  message: Message | undefined;
  /** A table's row, which never goes on in the next one. */
  isRow?: boolean;
  /** Its network cell is empty, which may mean "as above". */
  lacksNetwork?: boolean;
  /** Raised by something other than its body, such as a status column. */
  doubt?: Doubt | undefined;
}

export interface Message {
  /** Undefined when it only starts with `Ama:`, who may be a sender or the receiver. */
  sender: string | undefined;
  /** Its sender had not written for a while. */
  isAfterPause: boolean;
}
