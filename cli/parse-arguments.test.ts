import { expect, test } from "vitest";
import { parseArguments } from "./parse-arguments";

test("a switch takes no value, and an argument may stand on either side of it", () => {
  const command = {
    flags: { remote: {}, data: { placeholder: "DIR" } },
    positionals: [{ placeholder: "FILE" }],
  };
  expect(parseArguments(command, ["--remote", "a.sql"])).toEqual([{ remote: "true" }, ["a.sql"]]);
  expect(parseArguments(command, ["a.sql", "--data", "d"])).toEqual([{ data: "d" }, ["a.sql"]]);
  expect(() => parseArguments(command, ["a.sql", "--remote=false"])).toThrow("--remote takes no value");
  expect(() => parseArguments(command, ["--remote"])).toThrow("FILE is missing");
  expect(() => parseArguments(command, ["a", "b"])).toThrow('Did not expect "b"');
});
