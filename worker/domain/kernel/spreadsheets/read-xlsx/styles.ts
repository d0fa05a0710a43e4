import { type Archive, type Attributes, isTrue, type Listeners, unescapeXml } from "./archive";
import { type NumberFormat, numberFormat } from "./number-format";

export interface Styles {
  /** The style at this index, which is how a cell refers to it. */
  of(place: number): { isStruck: boolean; format: NumberFormat };
  /** Which of the styles of conditional formatting strike text through. */
  struckRules: Set<number>;
}

/** `<strike/>` with no value means struck. */
export function isStrike({ val = "1" }: Attributes): boolean {
  return isTrue(val);
}

/** A workbook with no part for styles has only the plain one. */
export async function readStyles({ scan, count }: Archive, path: string | undefined): Promise<Styles> {
  const codes = new Map<number, string>();
  const [struckFonts, struckRules] = [new Set<number>(), new Set<number>()];
  const cellStyles: { font: number; format: number }[] = [];
  // The fonts of cells and those of conditional formats are numbered separately.
  let [struck, font] = [struckFonts, -1];
  const nextFont = (): void => {
    count("styles");
    font++;
  };
  const open: Listeners["open"] = {
    numFmt({ numFmtId, formatCode = "" }, parent) {
      count("styles");
      // Excel allows a format 255 characters.
      if (parent === "numFmts") codes.set(Number(numFmtId), unescapeXml(formatCode).slice(0, 255));
    },
    font: (_, parent) => parent === "fonts" && nextFont(),
    dxfs: () => ([struck, font] = [struckRules, -1]),
    dxf: nextFont,
    strike: (attributes) => isStrike(attributes) && struck.add(font),
    xf({ fontId = "0", numFmtId = "0" }, parent) {
      count("styles");
      if (parent === "cellXfs") cellStyles.push({ font: Number(fontId), format: Number(numFmtId) });
    },
  };
  if (path) await scan(path, { open });

  const formats = new Map<number, NumberFormat>();
  return {
    struckRules,
    of(place) {
      const { font = 0, format: id = 0 } = cellStyles[place] ?? {};
      const format = formats.get(id) ?? numberFormat(id, codes.get(id));
      formats.set(id, format);
      return { isStruck: struckFonts.has(font), format };
    },
  };
}
