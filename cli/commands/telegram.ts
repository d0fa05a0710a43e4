import type { Command } from "../command";
import { readEnvFile } from "../local/env-file";
import { connectBot } from "../telegram/connect-bot";

export const telegram: Command = {
  summary: "Connect a Telegram bot to the shop",
  flags: {
    "env-file": {
      placeholder: "FILE",
      help: "Holds SHOP_URL, TELEGRAM_BOT_TOKEN and TELEGRAM_WEBHOOK_SECRET (default: the environment)",
    },
  },
  async run({ "env-file": envFile }) {
    const { username, webhookUrl, waiting, lastError } = await connectBot(
      envFile ? readEnvFile(envFile) : process.env,
    );
    console.log(`@${username} now sends its updates to ${webhookUrl}`);
    if (waiting > 0) console.log(`Updates waiting at Telegram: ${waiting}.`);
    if (lastError) console.log(`Telegram's last error in reaching the shop was: ${lastError}`);
    console.log(`To try it, open https://t.me/${username} and tap Start.`);
  },
};
