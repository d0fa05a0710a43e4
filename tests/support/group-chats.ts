// Writes group chats from known orders. The wordings are model-written.
import fc from "fast-check";

const pick = (...choices) => fc.constantFrom(...choices);
const sizes = pick(1, 2, 3, 4, 5, 10, 15, 20, 50);
const agent = "Data Hub 2";
const senders = [
  "Kofi",
  "Ama 💕",
  "~ Esi",
  "Yaw 10GB",
  "+233 24 999 8877",
  "Abena MTN",
  "Nana Akua",
  "0209998866",
];

const apps = {
  "WhatsApp, copied": ({ time, sender, text }) => `[05/03, ${time}] ${sender ? `${sender}: ` : ""}${text}`,
  "WhatsApp on Android": ({ time, sender, text }) =>
    `20/12/2026, ${time} - ${sender ? `${sender}: ` : ""}${text}`,
  "WhatsApp on an iPhone": ({ time, sender, text }) =>
    `[12/20/26, ${twelveHour(time)}] ${sender ? `${sender}: ` : "Cheap Data: \u200e"}${text}`,
  "Telegram on a computer": ({ time, sender, text }) =>
    sender ? `${sender}, [20.12.2026 ${time}]\n${text}\n` : "",
};

function twelveHour(time) {
  const [hour, minute] = time.split(":").map(Number);
  return `${hour % 12 || 12}:${`${minute}`.padStart(2, "0")}:07\u202f${hour < 12 ? "AM" : "PM"}`;
}

// In these, # is the receiver, % its size, $ another size, & a number that nobody orders for, and | starts a message.
const plain = pick(
  "# %",
  "% #",
  "#\n%",
  "#|%",
  "%|#",
  "Good morning boss|I need %|#",
  "#|% for my sister",
  "Please send % to #, thanks",
  "% for # (Kojo)",
  "# % paid",
  "@& # %",
  "Hi, kindly load % on # for me 🙏",
  "#|how much is $?|%",
  "Number: #\nPackage: %",
  "# %|I have sent the momo|Thanks",
);
/** What follows leaves the order in doubt, so it must not be ready as it was first written. */
const changed = pick(
  "# %|sorry I meant $",
  "# %|*$",
  "# %|abeg let it be $",
  "#|%|no wait, $",
  "# %|# $",
  "# %|cancel it please",
  "# %|wrong number|&",
  "# %|it should go to &",
  "# %\nmake it $ rather",
  "~# %~",
);
const talk = pick(
  "how much is $?",
  "How much be $",
  "@& is $ available?",
  "do you have $",
  "has & received the $?",
  "what about $ for &",
  "& has not got the $",
  "thanks for the $",
  "my $ finished so fast",
  "call me on &",
  "I paid 20 from &",
  "I will need $ for & tomorrow",
  "MTN",
  "<Media omitted>",
  "ok 👍",
);
/** The agent's, after an order. */
const replies = pick(
  "",
  "",
  "Done ✅",
  "# % ✅",
  "% sent to #",
  "noted, # %",
  "% don enter #",
  "$ is 25 cedis",
  "pay 25 to & then I do the %",
  "send 20 to &",
  "Price list\n1GB - 5\n2GB - 10\n5GB - 25\n&",
  "Momo: &|Which network?",
);
const notices = pick(
  "Yaw added &",
  "& left",
  "& joined using this group's invite link",
  "Your security code with & changed. Tap to learn more.",
  'Esi changed the group name to "Deals: $ &"',
  "& changed their phone number to a new number. Tap to message or add the new number.",
);

const spellings = pick(
  (phone) => phone,
  (phone) => phone.replace(/(...)(...)/, "$1 $2 "),
  (phone) => `\u202a+233 ${phone.slice(1).replace(/(..)(...)/, "$1 $2 ")}\u202c`,
);
const episode = fc.record({
  sender: pick(...senders),
  script: fc.oneof(
    { weight: 6, arbitrary: fc.record({ kind: pick("plain"), text: plain, reply: replies }) },
    { weight: 1, arbitrary: fc.record({ kind: pick("changed"), text: changed }) },
    { weight: 2, arbitrary: fc.record({ kind: pick("talk"), text: talk }) },
    { weight: 1, arbitrary: fc.record({ kind: pick("notice"), text: notices }) },
  ),
  gbs: fc.uniqueArray(sizes, { minLength: 2, maxLength: 2 }),
  network: pick("MTN", "MTN", "MTN", "Telecel"),
  unit: pick("gb", "GB", " gig"),
  spell: spellings,
});

/** A chat's text, and its plain orders in the form that `inBrief` gives. */
export const groupChats = fc
  .record({
    app: pick(...Object.keys(apps)),
    episodes: fc.array(episode, { minLength: 3, maxLength: 20, size: "max" }),
    turns: fc.infiniteStream(fc.nat(2)),
  })
  .map(({ app, episodes, turns }) => {
    const orders: string[] = [];
    const waiting = episodes.map(({ sender, script, gbs, network: wanted, unit, spell }, place) => {
      // Telecel has no small bundles.
      const network = gbs[0] < 5 ? "MTN" : wanted;
      const phone = `${network === "MTN" ? "024" : "020"}${1230000 + place}`;
      const named = `${gbs[0]}${unit}${network === "MTN" ? "" : " Telecel"}`;
      const values = { "#": spell(phone), "%": named, $: `${gbs[1]}${unit}`, "&": `0557770${100 + place}` };
      const messages = (from, text = "") =>
        (text ? text.split("|") : []).map((part) => ({
          sender: from,
          text: part.replace("@&", `@233557770${100 + place}`).replace(/[#%$&]/g, (sign) => values[sign]),
        }));
      if (script.kind === "plain") orders.push(`${phone} ${network} ${gbs[0]}GB`);
      const own = messages(script.kind === "notice" ? "" : sender, script.text);
      return { sender, messages: [...own, ...messages(agent, script.reply)] };
    });

    // Three people write at once, and each finishes one matter before starting another.
    const lines: string[] = [];
    for (let minute = 8 * 60; waiting.length > 0; minute += 3) {
      const writing = waiting.filter(
        (one, place) => waiting.findIndex(({ sender }) => sender === one.sender) === place,
      );
      const next = writing[turns.next().value % writing.length];
      const time = `${Math.floor(minute / 60)}:${`${minute % 60}`.padStart(2, "0")}`;
      lines.push(apps[app]({ time, ...next.messages.shift() }));
      if (next.messages.length === 0) waiting.splice(waiting.indexOf(next), 1);
    }
    return { text: lines.join("\n"), orders };
  });
