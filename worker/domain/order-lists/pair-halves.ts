import { doubts } from "./doubts";
import { type Entry, isShared } from "./entries";

/** After a size has had a number, these lead to something else, such as the sender's own number. */
const signsOff = /\b(?:thanks?|regards|momo)\b/;
const endsSection = /\b(?:[gm]b|gigs?|call|whatsapp|momo (?:no|number))\b/;

/** Gives one sender's numbers the sizes that stand on other lines. */
export function pairHalves(entries: Entry[]): void {
  const messages = splitBefore(
    entries,
    ({ from }, [first]) => !!from.message?.sender && from.message !== first?.from.message,
  );
  const isWhole = (message: Entry[]) =>
    has(message, "order") || (has(message, "number") && has(message, "size"));
  const stretches = splitBefore(
    messages,
    (message, [first = []]) => isWhole(message) || isWhole(first) || !!message[0]?.from.message?.isAfterPause,
  );
  for (const [first = [], ...others] of stretches) {
    if (others.length > 0) pairMessages([first, ...others].flat().filter(isHalf));
    else for (const run of splitBefore(first, endsRun)) pairLines(run);
  }
}

const isHalf = ({ role }: Entry): boolean => role === "number" || role === "size";
const has = (entries: Entry[], role: Entry["role"]): boolean => entries.some((entry) => entry.role === role);

function endsRun(entry: Entry, [first]: Entry[]): boolean {
  const isNewNetwork = entry.role === "heading" && first?.role === "size" && first.networks.length > 0;
  return entry.role === "order" || isNewNetwork || (isHalf(entry) && !!first && !isHalf(first));
}

/** Halves in separate messages are sure only when each is plain and none is left without a partner. */
function pairMessages(halves: Entry[]): void {
  const isPaired = (run: Entry[]) => run[0]?.role !== run.at(-1)?.role;
  const runs = splitBefore(
    halves,
    ({ from }, run) => isPaired(run) && from.message !== run.at(-1)?.from.message,
  );
  for (const run of runs) pairLines(run);
  const orders = halves.flatMap((half) => half.orders);
  const isLeftOver = orders.some(({ phone, size }) => !phone || !size);
  for (const run of runs) {
    const doubt = isLeftOver ? doubts.whichSize : run.every(isPlain) ? undefined : doubts.sentence;
    for (const order of run.flatMap((half) => half.orders))
      if (order.phone && order.size) order.doubt ??= doubt;
  }
}

/** "I need 2gb" and "2gb for Ama" ask for a bundle. "I have 2gb left" does not. */
function isPlain({ role, words, shape }: Entry): boolean {
  return words.length <= (role === "number" || isShared(shape) ? 1 : 0) || /SIZE for /.test(shape);
}

/** The first half says which comes first. A size with its unit above several numbers is for them all. */
function pairLines(run: Entry[]): void {
  const halves = run.filter(isHalf);
  const [sizes, last] = [halves.filter(({ role }) => role === "size"), halves.at(-1)];
  if (halves[0]?.role === "size" && last?.role === "size") halves.forEach(askWhichSize);
  else if (halves[0]?.role === "size") sizesFirst(run);
  else if (sizes[0] === last && last && isShared(last.shape)) for (const half of halves) join(half, last);
  else numbersFirst(halves);
  for (const size of sizes) {
    // Outside a chat, a bare number by itself is a count or a total.
    const isCount = !size.shape.includes("SIZE") && !size.from.message?.sender;
    if (isCount || size.orders[0]?.isJoined) size.orders = [];
  }
}

function sizesFirst(run: Entry[]): void {
  let [above, isUsed]: [Entry | undefined, boolean] = [undefined, false];
  for (const entry of run) {
    if (entry.role === "size") {
      // Several sizes in a row are a price list, and no heading.
      if (above?.shape.includes("SIZE") && !isUsed && entry.orders[0])
        entry.orders[0].doubt ??= doubts.whichSize;
      [above, isUsed] = [entry, false];
    } else if (entry.role === "number") {
      if (above && (!isUsed || above.shape.includes("SIZE"))) join(entry, above);
      isUsed = true;
    } else if (endsSection.test(entry.shape) || (isUsed && signsOff.test(entry.shape))) above = undefined;
  }
}

function numbersFirst(halves: Entry[]): void {
  halves.forEach((half, place) => {
    const [before, , next, ...below] = [-1, 0, 1, 2, 3, 4].map((step) => halves[place + step]?.role);
    const size = halves[place + 1];
    if (next !== "size" || !size) return;
    // A size with several numbers under it reads as their heading too.
    const looksLikeHeading = below[0] === "number" && below[1] === "number" && below[2] !== "size";
    // All the numbers and then all the sizes, as two columns paste.
    const isInColumns = before === "number" && below[0] === "size";
    if (looksLikeHeading || isInColumns || half.orders.length > 1) askWhichSize(half);
    else join(half, size);
  });
}

function join(number: Entry, { orders: [size], from }: Entry): void {
  if (number.role !== "number" || !size) return;
  const [own, other] = [number.from.message, from.message];
  const isOthers = own && other && own !== other && !own.sender;
  size.isJoined = true;
  for (const order of number.orders) {
    order.text += ` ${from.body.trim().slice(0, 120)}`;
    order.size = size.size;
    order.networks = [...new Set([...order.networks, ...size.networks])];
    order.doubt ??= size.doubt ?? (isOthers ? doubts.whichSize : undefined);
  }
}

function askWhichSize({ orders }: Entry): void {
  for (const order of orders) if (order.phone) order.doubt ??= doubts.whichSize;
}

/** Cuts a list into runs, before each item for which `isCut` holds. */
function splitBefore<Item>(items: Item[], isCut: (item: Item, run: Item[]) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && !isCut(item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}
