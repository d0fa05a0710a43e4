import { splitBefore } from "#values/split-before";
import { isCorrection } from "./doubts";
import { maxShownLength } from "./draft-order";
import { byMessage, type Entry, isSharedSize, mayBeDifferentSenders } from "./entries";

/** Joins one sender's phone numbers to sizes that are on other lines. Unclear cases are left unpaired. */
export function pairHalves(entries: Entry[]): void {
  // A simple message with only numbers, or only sizes, is held to be paired with the sender's next one.
  const waiting: Entry[] = [];
  for (const lines of byMessage(entries)) {
    const halves = lines.filter(isHalf);
    const message = lines[0]?.from.message;
    const canWait =
      message?.sender &&
      lines.every(canPairAcrossMessages) &&
      halves.every(({ role }) => role === halves[0]?.role);
    if (!canWait || message.isAfterPause) pairMessages(waiting.splice(0));
    if (canWait) waiting.push(...halves);
    else splitBefore(lines, startsRun).forEach(pairLines);
  }
  pairMessages(waiting);
  // Outside a chat, a bare number that is left over is a count or a total.
  for (const { role, shape, from, orders } of entries)
    if (role === "size" && !shape.includes("SIZE") && !from.message?.sender) orders.pop();
}

const isHalf = ({ role }: Entry): boolean => role === "number" || role === "size";
const isNumber = ({ role }: Entry): boolean => role === "number";
const isSeveral = (numbers: Entry[]): boolean => numbers.length > 1 || !!numbers[0]?.orders[1];

/** "I need 2gb" and "2gb for Ama" can wait for a number in another message. "I have 2gb left" cannot. */
function canPairAcrossMessages({ role, wordCount, shape, doubt }: Entry): boolean {
  if (role === "heading" || role === "remark") return !isCorrection(doubt) && doubt !== "contact";
  // "Send 10" asks for money.
  if (role === "size" && /[a-z] N\b/.test(shape)) return false;
  const hasFewWords =
    wordCount <= (role === "size" ? 0 : 1) || /SIZE (?:NETWORK |\W )?(?:for|each|paid)\b/.test(shape);
  return role !== "order" && !doubt && hasFewWords;
}

/** Pairs messages two by two. If one is left over, they may all be out of step, so none is paired. */
function pairMessages(halves: Entry[]): void {
  const hasBoth = (run: Entry[]) => run[0]?.role !== run.at(-1)?.role;
  const runs = splitBefore(
    halves,
    ({ from }, run) => hasBoth(run) && from.message !== run.at(-1)?.from.message,
  );
  const isPair = (run: Entry[]) =>
    new Set(run.map(({ from }) => from.message)).size === 2 || run.some(({ shape }) => isSharedSize(shape));
  if (runs.every((run) => hasBoth(run) && isPair(run))) runs.forEach(pairLines);
}

/** Halves are not paired across a whole order, or across a heading that ends a section such as "MTN 5GB". */
function startsRun(entry: Entry, [first]: Entry[]): boolean {
  if (entry.role === "heading") return first?.role === "size" && first.networks.length > 0;
  return entry.role === "order" || (isHalf(entry) && !!first && !isHalf(first));
}

/** Numbers and sizes alternate, and the first line shows which comes first. */
function pairLines(run: Entry[]): void {
  if (run[0]?.role === "size") pairWithSizesAbove(run);
  else pairWithSizesBelow(run);
}

function pairWithSizesAbove(run: Entry[]): void {
  const sections = splitBefore(
    run,
    ({ role }, section) => role === "size" && section.findLast(isHalf)?.role === "number",
  );
  // If the run also ends with a size, the sizes may belong to the numbers above them, so nothing is paired.
  if (sections.at(-1)?.some(isNumber)) sections.forEach(pairSection);
}

function pairWithSizesBelow(run: Entry[]): void {
  const blocks = splitBefore(run.filter(isHalf), ({ role }, [first]) => role !== first?.role);
  blocks.forEach(([size, otherSize], at) => {
    if (size?.role !== "size" || otherSize) return;
    const [above = [], below = []] = [blocks[at - 1], blocks[at + 1]];
    // A size between one number and several may be the heading of those below.
    if (isSeveral(above) ? isSharedSize(size.shape) : !isSeveral(below)) join(above, size);
  });
}

/** A size with a unit covers the numbers under it, up to a remark, which may introduce the sender's own. */
function pairSection(section: Entry[]): void {
  const [size, otherSize] = section.filter(({ role }) => role === "size");
  const first = section.findIndex(isNumber);
  const isEnd = ({ role, shape, doubt }: Entry, at: number) =>
    role === "remark" && (at > first ? /\w/.test(shape) : doubt === "contact");
  const end = section.findIndex(isEnd);
  const numbers = section.slice(0, end < 0 ? undefined : end).filter(isNumber);
  if (!size || otherSize || !numbers[0]) return;
  // In a chat, "20" or "10GB - GHS 45" above a number is a price and where to pay it.
  if (size.from.message?.sender && /\bN\b|PRICE/.test(size.shape)) return;
  if (size.shape.includes("SIZE") || !isSeveral(numbers)) join(numbers, size);
}

function join(numbers: Entry[], half: Entry): void {
  // The size no longer needs a row of its own.
  const [size] = half.orders.splice(0);
  for (const number of numbers) {
    for (const order of number.orders) {
      order.text += ` ${half.from.body.slice(0, maxShownLength)}`;
      order.size = size?.size;
      order.networks = [...new Set(order.networks.concat(half.networks))];
      order.doubt ??= mayBeDifferentSenders(half, number) ? "whichSize" : size?.doubt;
    }
  }
}
