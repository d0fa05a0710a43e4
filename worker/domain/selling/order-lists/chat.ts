import { cleanLine } from "#values/text";
import type { Doubt } from "./doubts";
import type { Line, Message } from "./line";
import { scanLine } from "./scan-line";

/** The time stamp that starts a message, in each chat app's format. */
const stamps = [
  // WhatsApp and Telegram, copied or from an iPhone: `[05/03, 10:15] Kofi: 5gb`
  /^\W{0,3}\[(?<stamp>[^\]]{0,30}(?:\d:|,\s+\d\d?\.)\d\d[^\]]{0,30})\](?<rest>.*)/,
  // WhatsApp, exported on Android: `05/03/2026, 10:15 - Kofi: 5gb`, or with `5 Mar 2026`
  /^\W{0,3}(?<stamp>(?:\d[\d/.-]{2,9}|(?:\d\d? [a-z]{3,9}|[a-z]{3,9} \d\d?,) 20\d\d)\W{1,6}\d\d?[:.][\d:]{2,5}(?:\s{0,3}[ap]\.?\s?m\.?|\s(?:in the|at) \w+)?)(?:\s{1,3}[-–]|:)\s(?<rest>.*)/i,
  // Telegram on a computer, above the message: `Kofi, [05/03/2026 10:15]`
  /^(?<name>[^,[]{1,60}),\s+\[(?<stamp>[^\]]{0,30}\d:\d\d[^\]]{0,30})\]\W*$/,
];
/** The text before the first colon is the sender's name, unless it matches one of these. */
const notSender = [
  /[^:]{0,60}\d{4}[^\d:]{1,5}\d\d?\b/, // 0240000011 5
  /(?=[^:]{0,60}\d{9})[^:]{0,60}\d ?g/, // 5gb for 0240000011
  / ?[^:]{0,60} (?:changed|created) /, // Esi changed the group name to "Deals
].map(({ source }) => source);
const senderFirst = new RegExp(`^(?!${notSender.join("|")})([^:]{1,60}):(.*)`, "i");
/** On a line with no known time stamp, the text before a colon may still be a sender's name. */
const timeFirst = /(?:[^:]{0,20}\d:\d\d(?::\d\d)?)?/;
const anyName = /\W{0,4}\p{L}[^:\d]{0,40}(?:\d{1,4}(?!\d|:\d| ?(?:gb?|gigs?|mb)\b)[^:\d]{0,20})?/u;
const labelFirst = new RegExp(`^${timeFirst.source}${anyName.source}:`, "iu");
const appNotice =
  /\b(?:added|removed|left|joined|changed|created|pinned|deleted|turned|an admin|security code|encrypted)\b/;
/** After a pause this long, a message no longer continues the sender's previous one. */
const pauseMinutes = 30;

/** Assigns each line of a copied chat to its message, and strips stamps, senders and the app's notices. */
export function readChat(lines: Line[]): Line[] {
  const lastSent = new Map<string, { day: string; minutes: number }>();
  let message: Message | undefined;
  let doubt: Doubt | undefined;

  return lines.filter((line) => {
    const start = stamps.find((pattern) => pattern.test(line.body))?.exec(line.body)?.groups;
    if (start) {
      const { stamp = "", rest = "" } = start;
      const [, name = start.name, content = rest] = senderFirst.exec(rest) ?? [];
      const sender = name && cleanLine(name).replace(/^~ ?| in reply to .*/g, "");
      const [sent, before] = [timeOf(stamp), lastSent.get(sender ?? "")];
      const isAfterPause = sent.day !== before?.day || sent.minutes - before.minutes > pauseMinutes;
      if (sender) lastSent.set(sender, sent);
      message = sender ? { sender, isAfterPause } : undefined;
      doubt = !sender && lastSent.size > 0 ? "noSender" : undefined;
      // A notice has no sender, except on an iPhone, where it starts with a left-to-right mark.
      if ((!sender || /^\s*\u200e/.test(content)) && appNotice.test(content)) {
        // A notice that mentions a size may really be an order, unless the size is in the group's name.
        if (/changed|created/.test(content) || !scanLine(content).shape.includes("SIZE")) return false;
        doubt = "noSender";
      }
      line.cells = [content];
      line.body = content;
    } else if (!message?.sender) {
      const [label] = labelFirst.exec(line.body) ?? [];
      if (label) message = isName(label) ? { sender: undefined, isAfterPause: false } : undefined;
    }
    line.body = line.body.replace("<This message was edited>", "").trim();
    line.text = message?.sender ? `${message.sender}: ${line.body}` : line.body;
    line.message = message;
    line.doubt ??= doubt;
    return true;
  });
}

/** `Ama:` and `Boss:` are names, but `Number:` and `MTN:` are not. */
function isName(label: string): boolean {
  const { words, shape } = scanLine(label);
  return words.length > 0 || /\b(?:me|you|bossu?|bro|sir|dear|chale)\b/.test(shape);
}

function timeOf(stamp: string): { day: string; minutes: number } {
  const [time = "", hour, minute, half] = /(\d\d?):(\d\d)(?::\d\d)?\s?(?:([ap])\.?\s?m)?/i.exec(stamp) ?? [];
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  return { day: stamp.replace(time, ""), minutes: hours * 60 + Number(minute) };
}
