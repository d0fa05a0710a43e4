import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { unzipSync } from "fflate";
import { isWorkbook } from "#domain/kernel/spreadsheets";
import { groupBy } from "#values/group-by";
import type { Bench, Row } from "../bench";
import { type Answer, doors } from "./doors";
import { plainList, realLists, type Shape, shapes } from "./shapes";

const MAX_MB = 32;
const MAX_RATIO = 3;
/** A refusal may take as long as this many plain lists. */
const MAX_REFUSAL_LISTS = 30;
/** The 32 MB, and room for Node and the shop's code. A reader that needs much more dies here. */
const HEAP_CAP_MB = 56;
const FOLDER = ".cache/limits";

interface Measured {
  name: string;
  answer: Answer;
  ms: number;
  /** Its time, in plain lists. */
  lists: number;
  /** Its time for each byte, against a plain list's. */
  ratio: number;
  mb: number;
}

/** `LIMITS_ONLY=pattern` runs the shapes whose group and name match that pattern, and prints each one's figures. */
export const limits: Bench = async () => {
  const only = process.env.LIMITS_ONLY && new RegExp(process.env.LIMITS_ONLY, "i");
  mkdirSync(FOLDER, { recursive: true });
  const bundle = { bundle: true, platform: "node", format: "esm", packages: "external" } as const;
  buildSync({ ...bundle, entryPoints: ["tests/bench/limits/weigh.ts"], outfile: `${FOLDER}/weigh.js` });
  for (let round = 0; round < 10; round++) await doors.list(plainList);

  const rows = [await realListsFit()];
  const chosen = shapes.filter(({ group, name }) => !only || only.test(`${group} ${name}`));
  for (const [group, some] of groupBy(chosen, (shape) => shape.group)) {
    const all: Measured[] = [];
    for (const shape of some) {
      const measured = await measure(shape, await sizesAtTheLimit(shape));
      for (const one of measured) if (only || !holds(one)) console.log(describe(one));
      all.push(...measured);
    }
    rows.push(...summarise(`${group}, ${some.length} shapes`, all));
  }
  return rows;
};

async function realListsFit(): Promise<Row> {
  const misread: string[] = [];
  for (const [name, make] of Object.entries(realLists)) {
    const { value, message } = await doors.list(make());
    const ready = value?.rows?.filter(({ problem }) => !problem).length;
    if (ready !== 2000) misread.push(`${name}: ${message ?? `${ready} ready`}`);
  }
  const value = misread.join("; ") || "2,000 orders each";
  return { measure: "The largest real lists", value, goal: "all are read", holds: misread.length === 0 };
}

/** The largest size that is let through, within 5%, a size just past it, and the largest that may be sent. */
async function sizesAtTheLimit({ door, make, tooMany }: Shape): Promise<number[]> {
  const isLetThrough = async (size: number) => !isOverLimit(await answerTo(door, make(size)));
  const largest = Math.floor(tooMany * 0.99);
  if (await isLetThrough(largest)) return [largest, tooMany];
  let [within, past] = [1, largest];
  while (past > within * 1.05 + 1) {
    const size = Math.round(Math.sqrt(within * past));
    if (await isLetThrough(size)) within = size;
    else past = size;
  }
  return [within, past, largest];
}

async function measure({ name, door, make, shown, tooMany }: Shape, sizes: number[]): Promise<Measured[]> {
  const inputs = sizes.map((size) => make(size));
  const weights = weigh(door, inputs);
  const measured: Measured[] = [];
  for (const [place, input] of inputs.entries()) {
    const size = sizes[place];
    const { answer, ms, plainMs } = await time(door, input);
    // Any request has a fixed cost, so a small input is allowed the plain list's bytes.
    const bytes = Math.max(plainList.length, input.length, unpackedBytes(input), shown?.(size) ?? 0);
    const isUnbounded = size === tooMany && !isOverLimit(answer);
    measured.push({
      name: `${name} × ${size.toLocaleString("en")}`,
      answer: isUnbounded ? { status: 500, message: "No limit was named." } : { ...answer, value: null },
      ms,
      lists: ms / plainMs,
      ratio: ms / bytes / (plainMs / plainList.length),
      mb: weights[place],
    });
  }
  return measured;
}

/** In turns with the plain list. Compiling and a busy machine only add time, so each one's quickest run counts. */
async function time(door: Shape["door"], input: Uint8Array) {
  let [answer, ms, plainMs] = [undefined, Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let round = 0; round < 3; round++) {
    ms = Math.min(ms, await processorMs(async () => (answer = await answerTo(door, input))));
    plainMs = Math.min(plainMs, await processorMs(() => doors.list(plainList)));
  }
  return { answer, ms, plainMs };
}

function answerTo(door: Shape["door"], input: Uint8Array): Promise<Answer> {
  return doors[door](input).catch((error) => ({ status: 500, message: String(error) }));
}

function isOverLimit({ status, message = "" }: Answer): boolean {
  return status >= 400 && status < 500 && /(?:at most|more than|longer than|limit is) \d/i.test(message);
}

async function processorMs(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function unpackedBytes(input: Uint8Array): number {
  let total = 0;
  const filter = ({ originalSize }) => {
    total += originalSize;
    return false;
  };
  if (isWorkbook(input)) unzipSync(input, { filter });
  return total;
}

/** Megabytes for each input, from a process of their own. An input that kills it weighs Infinity. */
function weigh(door: Shape["door"], inputs: Uint8Array[]): number[] {
  const files = inputs.map((input, place) => {
    writeFileSync(`${FOLDER}/${place}`, input);
    return `${FOLDER}/${place}`;
  });
  // Optimising for size collects after each megabyte, so little garbage is counted and no peak is missed.
  const flags = ["--expose-gc", "--optimize-for-size", `--max-old-space-size=${HEAP_CAP_MB}`];
  const { stdout } = spawnSync(process.execPath, [...flags, `${FOLDER}/weigh.js`, door, ...files]);
  const weights = String(stdout).split("\n").filter(Boolean).map(Number);
  if (weights.length === inputs.length) return weights;
  const others = inputs.slice(weights.length + 1);
  return [...weights, Number.POSITIVE_INFINITY, ...weigh(door, others)];
}

function holds({ answer, lists, ratio, mb }: Measured): boolean {
  return (
    answer.status < 500 &&
    mb <= MAX_MB &&
    (isOverLimit(answer) ? lists <= MAX_REFUSAL_LISTS : ratio <= MAX_RATIO)
  );
}

function describe(one: Measured): string {
  const { name, answer, ms, lists, ratio, mb } = one;
  const time = `${ms.toFixed(0)} ms, ${lists.toFixed(1)} lists, ${ratio.toFixed(1)}× a byte`;
  return `  ${holds(one) ? "✓" : "✗"} ${name}: ${time}, ${inMb(mb)}, ${answer.status} ${answer.message?.slice(0, 70) ?? ""}`;
}

function inMb(mb: number): string {
  return Number.isFinite(mb) ? `${mb.toFixed(0)} MB` : "past the heap cap";
}

function summarise(group: string, all: Measured[]): Row[] {
  const most = (some: Measured[], figure: "ms" | "lists" | "ratio" | "mb") =>
    Math.max(...some.map((one) => one[figure]));
  const within = all.filter(({ answer }) => !isOverLimit(answer));
  const past = all.filter(({ answer }) => isOverLimit(answer));
  return [
    {
      measure: `${group}, at their limits`,
      value: `at most ${inMb(most(within, "mb"))}, ${most(within, "ratio").toFixed(1)}× a plain list for each byte, ${most(within, "ms").toFixed(0)} ms`,
      goal: `${MAX_MB} MB and ${MAX_RATIO}×`,
      holds: within.every(holds),
    },
    {
      measure: `${group}, past them`,
      value: `refused in at most ${inMb(most(past, "mb"))} and the time of ${most(past, "lists").toFixed(1)} plain lists, ${most(past, "ms").toFixed(0)} ms`,
      goal: `a 4xx that names the limit, in ${MAX_MB} MB and ${MAX_REFUSAL_LISTS} lists`,
      holds: past.length > 0 && past.every(holds),
    },
  ];
}
