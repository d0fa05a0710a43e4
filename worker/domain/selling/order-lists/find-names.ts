import { cleanLine } from "#values/text";
import { isChatter } from "./chatter";
import { normalize } from "./normalize";
import { tokenize } from "./tokens";

/** Words in a row that may be a person's name. */
export interface Name {
  text: string;
  /** How many phone numbers come before it on its line. */
  phonesBefore: number;
  /** The line says that the order is theirs, as in "for Ama" or "Name: Ama". */
  isIntroduced: boolean;
}

type Run = { start: number; end: number; wordCount: number; phonesBefore: number };

/** A title and four names. */
const maxWords = 5;
/** What may stand between two words of a name: `Kofi Mensah`, `Osei-Tutu`, `Mr. Addo`, `Ama & Esi`. */
const joint = /^(?: |-|\. ?| & )$/;
/** How much of the line is looked at on each side of a name. */
const contextLength = 24;

const introduces = /(?:\b(?:for|to)(?: my)?|\b(?:name|customer|client)(?: is| ?[:=|-])) ?$/i;
/** Whoever is greeted, thanked or asked is the agent, and whoever paid may be anyone. */
const beforeOthers =
  /\b(?:hi|hello|hey|dear|morning|afternoon|evening|thanks?(?: you)?|regards|from|by|via|with|ref|momo name)\W*$/i;
const afterOthers = /^,? (?:please|pl[sz]|kindly|abeg|send|buy|can|could|good)\b/i;
/** Alone and in lower case, these describe a person without naming them. */
const relation =
  /^(?:brother|sister|friend|mum|mom|mother|dad|father|wife|husband|son|daughter|uncle|aunt\w*)$/;

/** The names on a line, in the order written. A missing name does less harm than a wrong one. */
export function findNames(typed: string): Name[] {
  // Cleaning joins each accent to its letter, where `normalize` would drop it.
  const line = typed.split("\t").map(cleanLine).join("\t");
  const plain = normalize(line);
  const { runs, hasChatter } = findRuns(line, plain);
  return runs.flatMap(({ start, end, wordCount, phonesBefore }) => {
    const text = plain.slice(start, end).replace(/'s$/i, "");
    const before = plain.slice(Math.max(start - contextLength, 0), start);
    const after = plain.slice(end, end + contextLength);
    const isIntroduced = introduces.test(before);
    const isAnothers = beforeOthers.test(before) || (!isIntroduced && afterOthers.test(after));
    // Among chatter, an unknown word in lower case is most likely more of it.
    const standsOut =
      isIntroduced || !hasChatter || /^\p{Lu}/u.test(text) || (before.endsWith("(") && after.startsWith(")"));
    const isName = text.length > 1 && wordCount <= maxWords && !relation.test(text);
    return isName && standsOut && !isAnothers ? [{ text, phonesBefore, isIntroduced }] : [];
  });
}

/** The stretches of `plain` that hold only words which are not chatter. */
function findRuns(line: string, plain: string): { runs: Run[]; hasChatter: boolean } {
  const runs: Run[] = [];
  let [end, phonesBefore, hasChatter] = [0, 0, false];
  for (const { kind, text } of tokenize(line)) {
    if (kind === "phone") phonesBefore++;
    if (kind !== "word") continue;
    if (isChatter(text)) {
      hasChatter ||= !/^(?:paid|momo|cash|name|number)$/i.test(text);
      continue;
    }
    const start = indexOfWord(plain, text, end);
    if (start < 0) break;
    end = start + text.length;
    const last = runs.at(-1);
    if (last && joint.test(plain.slice(last.end, start)))
      Object.assign(last, { end, wordCount: last.wordCount + 1 });
    else runs.push({ start, end, wordCount: 1, phonesBefore });
  }
  return { runs, hasChatter };
}

/** Passes over a match inside a longer word, such as the `B` of `5GB`. */
function indexOfWord(text: string, word: string, from: number): number {
  const isLetter = (at: number): boolean => /\p{L}/u.test(text.charAt(at));
  let at = text.indexOf(word, from);
  while (at >= 0 && (isLetter(at - 1) || isLetter(at + word.length))) at = text.indexOf(word, at + 1);
  return at;
}
