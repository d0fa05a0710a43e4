import { encode } from "uqr";

export interface QrCode {
  /** The side of the square, in modules, with the blank border that scanners need. */
  size: number;
  /** An SVG path that strokes each run of dark modules. */
  path: string;
}

export function qrCode(text: string): QrCode {
  const { size, data } = encode(text, { border: 4 });
  const runs = data.flatMap((row, y) =>
    [...row.map(Number).join("").matchAll(/1+/g)].map((run) => `M${run.index} ${y}.5h${run[0].length}`),
  );
  return { size, path: runs.join("") };
}
