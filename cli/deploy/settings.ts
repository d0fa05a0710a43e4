import { serviceSettings } from "../../server/services";
import { ask, canAsk } from "../ask";
import { settingsProblem, unknownSettingNames } from "../check-settings";
import { CommandError, type Flags, UsageError } from "../command";
import { readEnvFile, type Settings } from "../local/env-file";

const ADDRESS_QUESTION = "Your own domain, as https://shop.example (none gives a workers.dev address)";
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
  if (flags.ask) await askForSettings(settings);
  else if (isFirstRun && canAsk) {
    console.log("No key is needed yet: you paste each service's in the admin, under Connections.");
    await askFor(settings, "SHOP_URL", ADDRESS_QUESTION);
  }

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
  await askFor(settings, "SHOP_URL", ADDRESS_QUESTION);
  for (const { name, question, keyName } of serviceSettings) {
    // A service's other settings are asked for only once it has a key.
    if (!question || (name !== keyName && !settings[keyName])) continue;
    await askFor(settings, name, question);
    if (settingsProblem(settings)?.includes(`${name} is needed`)) {
      console.log(`That service cannot work without it, so ${keyName} is left out.`);
      settings[keyName] = "";
    }
  }
}

/** Asks until the answer is valid, and sets it. An empty answer changes nothing. */
async function askFor(settings: Settings, name: string, question: string): Promise<void> {
  const prompt = settings[name] ? `${question} (set)` : question;
  const answer = await ask(prompt, { hidden: /KEY|SECRET|TOKEN/.test(name) });
  if (!answer) return;
  const problem = problemWith(name, answer);
  if (problem) {
    console.log(problem);
    return askFor(settings, name, question);
  }
  settings[name] = answer;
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
