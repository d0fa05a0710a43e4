import type { Network } from "#values/networks";
import type { AmountName } from "#values/packages";

/** Pesewas, for the levels that a list gives. */
export type Amounts = Partial<Record<AmountName, number>>;

/** One bundle's prices, as a list gives them. */
export interface PriceRow {
  network: Network;
  /** As it is written, to find a package of that very name. */
  written: string;
  /** With its size in the usual spelling: `1.5GB Weekly`. */
  offer: string;
  amounts: Amounts;
}

/** What the headings above a line, or else the owner's choices, say about it. */
export interface Section {
  network: Network | undefined;
  /** Whose prices a line gives, in their order. Empty when the headings leave it unclear. */
  levels: AmountName[];
}

/** A line of the list, counted from 1, and what there is to say about it. */
export interface LineNote {
  line: number;
  text: string;
  message: string;
}
