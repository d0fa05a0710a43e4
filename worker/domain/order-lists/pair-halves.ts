import { groupBy } from "#values/group-by";
import { splitBefore } from "#values/split-before";
import { doubts, isCorrection } from "./doubts";
import { type Entry, isShared } from "./entries";

/** Such a remark may lead to another size, or to the sender's own number. */
const endsSection = /^(?!payment).*\b(?:thanks?|regards|momo|call|whatsapp|[gm]b|gigs?)\b/;

/** Gives one sender's numbers the sizes that stand on other lines. What is not clear stays apart. */
export function pairHalves(entries: Entry[]): void {
  const loose: Entry[] = [];
  for (const [message, lines] of groupBy(entries, ({ from }) => from.message?.sender && from.message)) {
    const halves = lines.filter(isHalf);
    const isLoose = message && lines.every(isPlain) && halves.every(({ role }) => role === halves[0]?.role);
    if (!isLoose || message.isAfterPause) pairMessages(loose.splice(0));
    if (isLoose) loose.push(...halves);
    else splitBefore(lines, startsRun).forEach(pairLines);
  }
  pairMessages(loose);
  // Outside a chat, a bare number that is left over is a count or a total.
  for (const { role, shape, from, orders } of entries)
    if (role === "size" && !shape.includes("SIZE") && !from.message?.sender) orders.pop();
}

const isHalf = ({ role }: Entry): boolean => role === "number" || role === "size";

/** "I need 2gb" and "2gb for Ama" can wait for a number in another message. "I have 2gb left" cannot. */
function isPlain({ role, wordCount, shape, doubt }: Entry): boolean {
  if (role === "heading" || role === "remark") return !isCorrection(doubt);
  const hasFewWords = wordCount <= (role === "size" ? 0 : 1) || /SIZE.* (?:for|each)\b/.test(shape);
  return role !== "order" && !doubt && hasFewWords;
}

/** Messages join two by two. If one is left over they may all be out of step, so none is joined. */
function pairMessages(halves: Entry[]): void {
  const hasBoth = (run: Entry[]) => run[0]?.role !== run.at(-1)?.role;
  const runs = splitBefore(
    halves,
    ({ from }, run) => hasBoth(run) && from.message !== run.at(-1)?.from.message,
  );
  const isPair = (run: Entry[]) =>
    new Set(run.map(({ from }) => from.message)).size === 2 || run.some(({ shape }) => isShared(shape));
  if (runs.every((run) => hasBoth(run) && isPair(run))) runs.forEach(pairLines);
}

function startsRun(entry: Entry, [first]: Entry[]): boolean {
  if (entry.role === "heading") return first?.role === "size" && first.networks.length > 0;
  return entry.role === "order" || (isHalf(entry) && !!first && !isHalf(first));
}

/** Blocks of numbers and of sizes take turns, and the first line says which comes first. */
function pairLines(run: Entry[]): void {
  const isSizeFirst = run[0]?.role === "size";
  let isPastSection = false;
  const halves = run.filter((entry) => {
    if (entry.role === "size") isPastSection = false;
    if (entry.role === "remark" && endsSection.test(entry.shape)) isPastSection = isSizeFirst;
    return isHalf(entry) && !isPastSection;
  });
  const blocks = splitBefore(halves, ({ role }, [first]) => role !== first?.role);
  if (isSizeFirst && blocks.length % 2 === 1) return;
  const isSeveral = (block: Entry[] = []) => block.length > 1 || !!block[0]?.orders[1];
  for (let at = 0; at < blocks.length; at += 2) {
    const [numbers = [], [size, otherSize] = []] = [blocks[at + +isSizeFirst], blocks[at + +!isSizeFirst]];
    if (!size || otherSize) continue;
    const isForAll = isShared(size.shape) || (isSizeFirst && size.shape.includes("SIZE"));
    // A size between one number and several may be the heading of those below.
    const mayBeHeading = !isSizeFirst && isSeveral(blocks[at + 2]);
    if (isSeveral(numbers) ? isForAll : !mayBeHeading) join(numbers, size);
  }
}

function join(numbers: Entry[], { orders, from }: Entry): void {
  const size = orders.pop();
  for (const number of numbers) {
    // In `Kofi: 024…` over `Ama: 5gb`, the names may be senders.
    const isOthers = number.from.message && from.message?.sender === undefined && from.message !== undefined;
    for (const order of number.orders) {
      order.text += ` ${from.body.slice(0, 120)}`;
      order.size = size?.size;
      order.networks = [...new Set(order.networks.concat(size?.networks ?? []))];
      order.doubt ??= isOthers && from.message !== number.from.message ? doubts.whichSize : size?.doubt;
    }
  }
}
