/** `Kofi: 5gb | Ama: hello` as a chat that was copied from WhatsApp, with a minute between messages. */
function chat(messages: string): string {
  return messages
    .split(" | ")
    .map((message, place) => `[05/03, 10:${10 + place}] ${message}`)
    .join("\n");
}

/** Group chats, model-written, with their readings in the form of `messyLists`. */
export const chats: [list: string, reading: string][] = [
  // Senders
  [chat("Kofi: 0240000011 | Ama: 50gb"), "?, ?"],
  [chat("Kofi: 0240000011 | Ama: 0240000012 1gb | Kofi: 5gb"), "11 5, 12 1"],
  [chat("Kofi: 5gb | Kofi: 0240000011 | Kofi: 0240000012 | Kofi: 2gb"), "11 5, 12 2"],
  [chat("Kofi: 0240000011 | Kofi: 5gb | Kofi: 0240000012"), "?, ?, ?"],
  [chat("Kofi: 0240000011 | Kofi: 0240000012 | Kofi: 2gb each"), "11 2, 12 2"],
  [chat("Kofi: 5GB | Kofi: 0240000011\n0240000012 | Ama: 0240000013"), "11 5, 12 5, ?"],
  [chat("Kofi: 5GB\n0240000011 | Kofi: 0240000012"), "11 5, ?"],
  [chat("Kofi: I have 2gb left | Kofi: 0240000011"), "?, ?"],
  [chat("+233 24 000 0099: 5gb for this number"), "?"],
  [chat("+233 24 000 0011: 0240000011 5gb"), "11 5"],
  ["[05/03, 10:10] Kofi: 10gb\n[05/03, 3:10 pm] Kofi: 0240000011", "?, ?"],
  ["[05/03, 10:10] Kofi: 10gb\n[06/03, 10:11] Kofi: 0240000011", "?, ?"],
  ["[11:58 am, 05/03/2026] Kofi: 10gb\n[12:03 pm, 05/03/2026] Kofi: 0240000011", "11 10"],
  ["Kofi: 0240000011\nAma: 50gb", "?"],
  ["Kofi:\n0240000011\n\nAma:\n50gb", "?"],
  ["5GB\nAma: 0240000011\nKofi: 0240000012", "11 5, 12 5"],
  [
    "Kofi, [05/03/2026 10:15]\n0240000011\n\nAma, [05/03/2026 10:15]\n50gb\n\nKofi, [05/03/2026 10:16]\n2gb",
    "11 2, ?",
  ],
  ["[3/5/2026 10:15 AM] Kofi: 0240000011\n[3/5/2026 10:16 AM] Kofi in reply to Ama:\n2gb", "11 2"],
  ["05/03/2026 ,  10:15  -  Kofi:  0240000011\n05/03/26 10:16:02: Ama: 50gb", "?, ?"],
  // Notices and mentions
  ["[05/03/2026, 10:15:00] Yaw: \u200eYaw added +233 24 000 0099\n[05/03/2026, 10:15:09] Yaw: 5gb", "?"],
  ['05/03/2026, 10:15 - Yaw changed the group name to "MTN: 5GB 0240000099"', ""],
  ["05/03/2026, 10:15 - Ama: hi\n05/03/2026, 10:16 - 0240000099 a une offre de 5gb", "?"],
  [chat("Kofi: @233240000099 5gb"), "?"],
  [chat("Kofi: @+233 24 000 0099 0240000011 5gb"), "11 5"],
  [chat("Kofi: @\u2068Data Hub 2\u2069 0240000011 | Kofi: 5"), "11 5"],
  // Questions and the agent's replies
  [chat("Kofi: 0240000011 | Kofi: what's the price of 10gb"), "?"],
  [chat("Kofi: can you send 5gb to 0240000011?"), "?"],
  [chat("Kofi: 0240000011 5gb | Kofi: how much is 10gb?"), "11 5"],
  [chat("Kofi: 0240000011 5gb | Kofi: has 0240000011 got it"), "11 5, ?"],
  [chat("Kofi: 0240000011 5gb | Hub: 0240000011 5gb 👍"), "11 5, ?"],
  [chat("Hub: 5gb is 25 cedis | Hub: 0240000099"), "?"],
  [chat("Hub: 5gb is 25 cedis, pay to 0240000099"), "?"],
  [chat("Hub: send 20 to 0240000099"), "?"],
  [chat("Kofi: my brother on 0240000011 keeps saying the 5gb runs out"), "?"],
  // Corrections
  [chat("Kofi: 0240000011 5gb | Ama: 0240000012 1gb | Kofi: 2gb"), "?, 12 1, ?"],
  [chat("Kofi: 0240000011 5gb | Kofi: *0240000012"), "?, ?"],
  [chat("Kofi: 5gb | Kofi: sorry 2gb | Kofi: 0240000011"), "?, ?, ?"],
  [chat("Kofi: 0240000011 5gb | Kofi: 0240000012 1gb | Kofi: make it 2gb"), "11 5, ?"],
  [chat("Kofi: 0240000011 5gb | Kofi: 0240000012 1gb | Kofi: cancel the first one"), "?, ?"],
  [chat("Kofi: 0240000011 5gb | Kofi: 0240000012 1gb | Kofi: 2gb not 5gb"), "?, ?"],
  [chat("Kofi: 0240000011 5gb | Kofi: 0240000011 10gb"), "?, ?"],
  [chat("Kofi: 0240000011 5gb | Kofi: sorry for the late payment"), "11 5"],
  [chat("Kofi: 0240000011 5gb | Kofi: it is on telecel now"), "?"],
  [chat("Kofi: 0240000011 5gb | Hub: 0240000011 is a wrong number"), "?, ?"],
  [chat("Kofi: 0240000011 5gb | Ama: cancel my order"), "11 5, ?"],
  ["0240000011 5\n0240000012 2\n0240000013 1\ncancel 0240000011", "?, 12 2, 13 1, ?"],
  // Headings
  [chat("Ama: Telecel | Kofi: 0240000011 5gb | Ama: 0240000012 10gb"), "11 5, T12 10"],
  [chat("Ama: Telecel\n0200000021 5gb | Ama: 0240000011 5gb"), "T21 5, ?"],
  [chat("Ama: 0200000021 5gb | Ama: Telecel"), "T21 5"],
  [chat("Ama: 0240000011 5gb | Ama: Telecel | Ama: 0240000012 5gb"), "?, ?"],
  [chat("Ama: MTN | Ama: 0240000011 5gb | Ama: Telecel | Ama: 0200000021 5gb"), "11 5, T21 5"],
  [`Telecel\n${chat("Ama: 0200000021 5gb | Kofi: 0240000011 5gb")}`, "T21 5, T11 5"],
  ["Ama:\nTelecel\n0200000021 5\n\nKofi:\n0240000011 5", "T21 5, ?"],
];

/** Tables whose headings do not say what their columns hold. */
export const tables: [list: string, reading: string][] = [
  ["Phone,Product,GB\n0240000011,Telecel,5\n0240000012,AT iShare,2\n0240000013,VOD,1", "T11 5, A12 2, ?"],
  ["Phone,Product,Amount\n0240000011,Telecel 10GB,45\n0240000012,MTN 2GB Non-expiry,10", "T11 10, 12 2"],
  ["Phone,Size,Product\n0240000011,5,MTN 5GB\n0240000012,2,MTN 10GB", "11 5, ?"],
  ["Number,Line,Kind,GB\n1,0240000011,Telecel,5\n2,0240000012,YELLO,2", "T11 5, 12 2"],
  ["Who,What,How\n0240000011,5GB,Telecel", "T11 5"],
  ["Phone,GB,Payment method\n0200000021,5,Telecel", "21 5"],
  ["Phone,GB,Customer name\n0240000011,5,Tigo Ama", "11 5"],
  ["Phone,GB,Lot\n0240000011,5,K3AT4X2\n0240000012,2,B7X2\n0240000013,1,id-03afa347", "11 5, 12 2, 13 1"],
  [
    "Phone,GB,Status\n0240000011,5,On hold\n0240000012,2,Awaiting stock\n0240000013,1,\n0240000014,1,New",
    "?, ?, 13 1, 14 1",
  ],
  ["Phone,GB,Stage\n0240000011,5,Processing\n0240000012,2,Dispatched\n0240000013,1,", "?, ?, 13 1"],
  ["Phone,GB,Sent\n0240000011,5,Yes\n0240000012,2,No", "?, 12 2"],
  ["Phone,GB,Payment status\n0240000011,5,Paid\n0240000012,2,Refunded", "11 5, ?"],
  ["Phone,GB,Note\n0240000011,5,on hold\n0240000012,2,she will collect her change at 4", "?, 12 2"],
  ["0240000011,5GB,Processing\n0240000012,2GB,Refunded\n0240000013 1GB on hold", "?, ?, ?"],
  ["Date,Sender,Message\n05/03/2026,+233 24 000 0099,I need 2gb", "?"],
  ["Sender,Date,Message\n0240000099,05/03/2026,2gb for 0240000011", "11 2"],
  ["Name,Phone,GB\nAma,0240000011,5\nName,GB,Phone\nKofi,2,0240000012", "11 5, 12 2"],
];
