// The first match wins, since most browsers also name the ones that they descend from.
const browsers: [RegExp, string][] = [
  [/Opera Mini/, "Opera Mini"],
  [/OPR\/|OPT\//, "Opera"],
  [/Edg(A|iOS)?\//, "Edge"],
  [/SamsungBrowser\//, "Samsung Internet"],
  [/UCBrowser\//, "UC Browser"],
  [/PHX\//, "Phoenix"],
  [/Firefox\/|FxiOS\//, "Firefox"],
  [/Chrome\/|CriOS\//, "Chrome"],
  [/Safari\//, "Safari"],
];
const systems: [RegExp, string][] = [
  [/KAIOS/i, "KaiOS"],
  [/Android/, "Android"],
  [/iPhone/, "iPhone"],
  [/iPad/, "iPad"],
  [/Windows/, "Windows"],
  [/CrOS/, "Chromebook"],
  [/Macintosh/, "Mac"],
  [/Linux/, "Linux"],
];

export const unknownDevice = "Unknown device";

/** "Chrome on Android". Only these fixed words are kept, never the caller's own text. */
export function describeDevice(userAgent: string | null | undefined): string {
  if (!userAgent) return unknownDevice;
  const [browser, system] = [browsers, systems].map(
    (names) => names.find(([sign]) => sign.test(userAgent))?.[1],
  );
  const client = browser ?? (/^(Mozilla|Opera)\//.test(userAgent) ? "A browser" : "A program");
  return system ? `${client} on ${system}` : client;
}
