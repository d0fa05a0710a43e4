import { expect, test } from "vitest";
import { rowsOf } from "#tests/order-lists";

const namesIn = async (list) => (await rowsOf(list)).map((row) => row.customer ?? "");

test.each([
  ["Kofi Mensah 0240000011 5GB", "Kofi Mensah"],
  ["0240000011 - 2gb (Auntie Esi)", "Auntie Esi"],
  ["1. Ama Osei-Tutu, 024 000 0011, 5", "Ama Osei-Tutu"],
  ["0240000011 5gb kofi", "kofi"],
  ["0240000011 5gb kofi paid", "kofi"],
  ["KWAME ADDO\t0240000011\tMTN\t5GB\tPAID", "KWAME ADDO"],
  ["please send 5gb to Mr. Addo 0240000011", "Mr. Addo"],
  ["pls 5gb for yaw 0240000011", "yaw"],
  ["Kofi's number 0240000011 5gb", "Kofi"],
  ["*Ɔdɔm Adwoa* 💕 0240000011 5gb", "Ɔdɔm Adwoa"],
  ["Rene\u0301e Addo 0240000011 5gb", "Renée Addo"],
  ["5GB Kofi B 0240000011", "Kofi B"],
  ["Grace 0240000011 5gb paid 25 (Legon)", "Grace"],
  ["Ama: 0240000011 5gb", "Ama"],
  ["[05/03, 10:15] Ama: 5gb for Yaw 0240000011", "Yaw"],
  ["Name: Ama Serwaa\nNumber: 0240000011\nData: 5GB", "Ama Serwaa"],
  ["0240000011\n2gb for Ama", "Ama"],
])("%j keeps its customer's name", async (list, name) => {
  expect(await namesIn(list)).toEqual([name]);
});

test.each([
  "please send 5gb to 0240000011",
  "Please Send 5GB To 0240000011 Thanks",
  "0240000011 5gb paid",
  "0240000011 5gb PAID via MTN momo",
  "0240000011 5gb paid by Kofi",
  "12) 0240000011 Telecel 10GB",
  "No.1 0240000011 AT iShare 5gb",
  "0240000011 5gb non-expiry 90 days",
  "0240000011 5gb GHS 25 ref K7X2",
  "0240000011 5gb for my brother",
  "Hi Kwame, 0240000011 5gb",
  "Kwame please send 5gb to 0240000011",
  "pls send 5gb to 0240000011 fastfast",
  "Cancel 0240000011 5gb",
  "[05/03, 10:15] Kofi Mensah: 0240000011 5gb",
  "05/03/2026, 10:15 pm - Kofi: 0240000011 5gb <This message was edited>",
  "Kofi, [05/03/2026 10:15]\n0240000011 5gb",
  "2026-03-05 10:15 Kofi: 0240000011 5gb",
  "Good morning\n0240000011 5gb\nGod bless you",
  "Phone,GB,Agent name,Package name\n0240000011,5,Kofi,Jumbo",
  "Name,Phone,GB\nN/A,0240000011,5",
  "Customer,Recipient,GB\n0240000099,0240000011,5",
])("%j names nobody", async (list) => {
  expect(await namesIn(list)).toEqual([""]);
});

test.each([
  ["Kofi 0240000011 5gb, Ama 0240000012 2gb", ["Kofi", "Ama"]],
  ["0240000011 5gb Kofi 0240000012 2gb Ama", ["Kofi", "Ama"]],
  ["Kofi 0240000011 0240000012 2gb each", ["", ""]],
  ["Kofi Mensah\n0240000011\n5gb\n\nAma\n0240000012\n2gb", ["Kofi Mensah", "Ama"]],
  ["Legon Hall\n0240000011 5gb\n0240000012 2gb", ["", ""]],
  ["5GB\nKofi 0240000011\n0240000012", ["Kofi", ""]],
  ["Name,Phone,GB\nTigo Ama,0240000011,5\n,0240000012,2", ["Tigo Ama", ""]],
  ["First Name;Surname;Phone;GB\nAma;Osei;0240000011;5", ["Ama Osei"]],
  ["Phone,GB,Customer's name\n0240000011,5,  Ama \u200b Osei ", ["Ama Osei"]],
  [`Customer,Phone,GB\n${"A".repeat(500)},0240000011,5`, ["A".repeat(60)]],
])("each name in %j goes to its own order", async (list, names) => {
  expect(await namesIn(list)).toEqual(names);
});
