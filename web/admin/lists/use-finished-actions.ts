import { useState } from "react";
import { useRootData } from "../../layout/root-data";

/** Counts the actions that ended with a flash message. Used as a `key`, it resets a form after each one. */
export function useFinishedActions(): number {
  const { flash } = useRootData();
  const [seen, setSeen] = useState(flash);
  const [count, setCount] = useState(0);
  if (flash !== seen) {
    setSeen(flash);
    if (flash) setCount(count + 1);
  }
  return count;
}
