import type { Wanted } from "./wanted";

const unclear = "It is not clear whether the size above or below belongs to this number.";

/**
 * Joins a run of lines that each hold only a number or only a size. The first line says which
 * comes first. A size with its unit above several numbers is a heading for them all.
 */
export function pairHalves(halves: Wanted[]): Wanted[] {
  if (halves.length === 0) return [];
  const isSizeFirst = !halves[0]?.phone;
  if (isSizeFirst && !halves.at(-1)?.phone) {
    return halves.flatMap((half) => (half.phone ? { ...half, doubt: unclear } : leftOver(half)));
  }
  const last = halves.at(-1);
  if (last?.isShared && !last.phone && halves.slice(0, -1).every(({ phone }) => phone)) {
    return halves.slice(0, -1).map((half) => join(half, last));
  }
  return isSizeFirst ? sizesFirst(halves) : numbersFirst(halves);
}

function numbersFirst(halves: Wanted[]): Wanted[] {
  return halves.flatMap((half, place) => {
    const [before, after] = [halves[place - 1], halves[place + 1]];
    if (!half.phone) return before?.phone ? [] : leftOver(half);
    if (!after || after.phone) return half;
    // A size with several numbers under it reads as their heading too.
    const looksLikeHeading = halves[place + 2]?.phone && halves[place + 3]?.phone && !halves[place + 4]?.size;
    // All the numbers and then all the sizes, as two columns paste.
    const isInColumns = before?.phone && halves[place + 2]?.size;
    return looksLikeHeading || isInColumns || before?.line === half.line
      ? { ...half, doubt: unclear }
      : join(half, after);
  });
}

function sizesFirst(halves: Wanted[]): Wanted[] {
  let above: Wanted | undefined;
  return halves.flatMap((half, place) => {
    if (half.phone)
      return above && (above.size?.unit || above === halves[place - 1]) ? join(half, above) : half;
    above = half;
    return halves[place + 1]?.phone ? [] : leftOver(half);
  });
}

function join(number: Wanted, size: Wanted): Wanted {
  return {
    ...number,
    text: `${number.text.trim()} ${size.text.trim()}`,
    size: size.size,
    networks: size.networks.length > 0 ? size.networks : number.networks,
    doubt: number.doubt ?? size.doubt,
  };
}

/** A bare number by itself is a count or a total, and no order. */
function leftOver(size: Wanted): Wanted[] {
  return size.size?.unit ? [size] : [];
}
