// Follows an order: asks whether the page has changed, less and less often, and not while it is hidden.
import type { News } from "../tracking/news";
import { sendFormsOnce } from "./send-once";

/** News is then late by about a seventh of the time already waited, and the first hour takes 40 polls. */
const backOff = 1.15;
const longestWaitSeconds = 300;
/** A connection that has stalled never fails by itself. */
const timeoutMs = 20_000;

const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const [headline, details] = [element("status"), element("details")];
let version = details.dataset.version;
let firstWaitSeconds = Number(details.dataset.wait);
let waitSeconds = firstWaitSeconds;
let timer: ReturnType<typeof setTimeout> | undefined;
let isAsking = false;

async function poll(): Promise<void> {
  if (document.hidden || isAsking || firstWaitSeconds === 0) return;
  isAsking = true;
  const isReached = await ask().then(
    () => true,
    () => false,
  );
  isAsking = false;
  const trouble = isReached
    ? ""
    : "We cannot reach the shop just now. Your order is safe, and we keep trying.";
  if (element("offline").textContent !== trouble) element("offline").textContent = trouble;
  schedule();
}

async function ask(): Promise<void> {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), timeoutMs);
  const response = await fetch(`${location.pathname}?seen=${version}`, { signal: limit.signal });
  if (response.status !== 204) show(await response.json());
}

function show(news: News): void {
  const typed = Array.from(details.querySelectorAll<HTMLInputElement>(".control"));
  const focusedId = document.activeElement?.id;
  const status = document.createElement("div");
  status.innerHTML = news.status;
  // A screen reader would repeat a headline that was drawn again.
  if (status.textContent !== headline.textContent) headline.innerHTML = news.status;
  details.innerHTML = news.details;
  for (const { id, value } of typed) {
    const control = details.querySelector<HTMLInputElement>(`#${id}`);
    if (control) control.value = value;
    if (id === focusedId) control?.focus();
  }
  document.title = news.title;
  version = news.version;
  firstWaitSeconds = news.waitSeconds;
  waitSeconds = firstWaitSeconds;
}

function schedule(): void {
  clearTimeout(timer);
  timer = setTimeout(poll, waitSeconds * 1000);
  waitSeconds = Math.min(waitSeconds * backOff, longestWaitSeconds);
}

/** Someone who comes back from approving a prompt wants the answer at once. */
function resume(): void {
  waitSeconds = firstWaitSeconds;
  void poll();
}

document.addEventListener("visibilitychange", resume);
addEventListener("online", resume);
schedule();
sendFormsOnce();
