import { expect, test } from "vitest";
import { readChoice } from "./read-message";

test.each([
  ["5gb", undefined],
  ["5gb x2", "This may be several bundles. Write each on a line of its own."],
  ["5gb 10gb", "The size is not clear. Write it like 5GB or 1.5GB."],
])("the answer %s has the problem: %s", (text, problem) => {
  expect(readChoice(text).problem).toBe(problem);
});
