import { serviceDescriptions } from "../../server/services";
import { ask, canAsk } from "../ask";
import { settingsProblem, unknownSettingNames } from "../check-settings";
import { CommandError, type Flags, UsageError } from "../command";
import { readEnvFile, type Settings } from "../local/env-file";

/** A service's other settings are asked for only once it has a key. */
const QUESTIONS: readonly { name: string; question: string; onlyWith?: string }[] = [
  {
    name: "SHOP_URL",
    question: "Your own domain, as https://shop.example (none gives a workers.dev address)",
  },
  ...serviceDescriptions.flatMap(({ settings }) =>
    Object.values(settings).flatMap(({ name, question }) =>
      question ? { name, question, ...(name !== settings.key.name && { onlyWith: settings.key.name }) } : [],
    ),
  ),
];

const BAD_ADDRESS = "SHOP_URL must be an https:// address with no path, such as https://shop.example.";

/** The kept settings under the owner's new ones, checked as the shop will check them. An empty one is to be removed. */
export async function gatherSettings(flags: Flags, kept: Settings): Promise<Settings> {
  const file = flags["env-file"];
  const settings = { ...kept };
  const given = file ? readEnvFile(file) : {};
  const [strange] = unknownSettingNames(given);
  if (strange) throw new CommandError(`${file} sets ${strange}, which is not a setting of the shop.`);
  for (const [name, value] of Object.entries(given)) {
    // These two are never removed, so a blank line in a template leaves them alone.
    if (value.trim() || (name !== "DATA_KEY" && name !== "SHOP_URL")) settings[name] = value.trim();
  }
  if (flags.ask && !canAsk) throw new UsageError("--ask needs a terminal. Use --env-file instead.");
  const isFirstRun = Object.keys(kept).length === 0 && !file && !flags["dry-run"];
  if (flags.ask || (isFirstRun && canAsk)) await askForSettings(settings);

  if (settings.SHOP_URL) {
    const address = publicAddress(settings.SHOP_URL);
    if (!address) throw new CommandError(BAD_ADDRESS);
    settings.SHOP_URL = address;
  }
  const problem = settingsProblem(settings);
  if (problem) throw new CommandError(problem);
  return settings;
}

/** Each answer is checked as it is given, so that one slip does not lose the others. */
async function askForSettings(settings: Settings): Promise<void> {
  console.log("Every service is optional. Press Enter to skip one, or to keep what it has.");
  for (const { name, question, onlyWith } of QUESTIONS) {
    if (onlyWith && !settings[onlyWith]) continue;
    const answer = await askUntilValid(name, `${question}${settings[name] ? " (set)" : ""}`);
    if (answer) settings[name] = answer;
    else if (onlyWith && settingsProblem(settings)?.includes(`${name} is needed`)) {
      console.log(`That service cannot work without it, so ${onlyWith} is left out.`);
      settings[onlyWith] = "";
    }
  }
}

async function askUntilValid(name: string, question: string): Promise<string> {
  for (;;) {
    const answer = await ask(question, { hidden: /KEY|SECRET|TOKEN/.test(name) });
    const problem = answer && problemWith(name, answer);
    if (!problem) return answer;
    console.log(problem);
  }
}

function problemWith(name: string, value: string): string | undefined {
  if (name === "SHOP_URL") return publicAddress(value) ? undefined : BAD_ADDRESS;
  const problem = settingsProblem({ [name]: value });
  return problem?.includes(`: ${name} `) ? problem : undefined;
}

function publicAddress(typed: string): string | undefined {
  const address = typed.includes("://") ? typed : `https://${typed}`;
  if (!URL.canParse(address)) return undefined;
  const { protocol, hostname, pathname, port, origin } = new URL(address);
  return protocol === "https:" && hostname.includes(".") && /^\/*$/.test(pathname) && !port
    ? origin
    : undefined;
}
