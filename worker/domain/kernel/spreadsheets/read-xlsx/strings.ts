import type { LimitCounter } from "../workbook-limits";
import type { Archive, Listeners } from "./archive";
import { isStrike } from "./styles";

export interface Text {
  text: string;
  isStruck: boolean;
}

/** Reads the workbook's shared strings, which cells refer to by index. */
export async function readSharedStrings({ scan, count }: Archive, path: string | undefined): Promise<Text[]> {
  const strings: Text[] = [];
  const { open, close, take } = richText(count);
  const si = (): void => {
    count("texts");
    strings.push(take());
  };
  if (path) await scan(path, { open, close: { ...close, si } });
  return strings;
}

/** Listeners that join one text's formatted runs. `take` returns it, empty if blank, and starts the next. */
export function richText(
  count: LimitCounter,
): Required<Pick<Listeners, "open" | "close">> & { take(): Text } {
  let whole: Text = { text: "", isStruck: false };
  let isRunStruck = false;
  return {
    open: { strike: (attributes) => (isRunStruck = isStrike(attributes)) },
    close: {
      t(text, parent) {
        // A phonetic guide is not part of the text.
        if (parent === "rPh") return;
        if (whole.text) count("texts");
        count("storedCharacters", text.length);
        whole.text += text;
        whole.isStruck ||= isRunStruck && text.trim() !== "";
      },
      r: () => (isRunStruck = false),
    },
    take() {
      const taken = whole.text.trim() ? whole : { text: "", isStruck: false };
      whole = { text: "", isStruck: false };
      return taken;
    },
  };
}
