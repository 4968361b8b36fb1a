// Keeps a page in step with the table. It asks for the whole state, so it catches up after any gap.

import { element, request } from "./common.js";

const POLL_EVERY = 400; // Milliseconds.
const PATIENCE = 4000;
const FAILURES_TO_REPORT = 2;

// A tab keeps its name from page to page, so that it is counted once.
const pageName = (window.name = window.name || Math.random().toString(36).slice(2));
const drawn = {};
let version = "";
let over = false;
let failures = 0;
let clocks = null;
let clocksReadAt = 0;
let asked = 0;
let timer;
let onChange = () => {};

export function follow(changed) {
  onChange = changed;
  document.addEventListener("visibilitychange", refresh);
  window.addEventListener("online", refresh);
  setInterval(showClocks, 200);
  return refresh();
}

export async function refresh() {
  clearTimeout(timer);
  const own = ++asked;
  const reply = await request(`state?version=${version}&page=${encodeURIComponent(pageName)}`, PATIENCE);
  if (own !== asked) return;
  timer = setTimeout(refresh, reply.status === 200 ? POLL_EVERY : 3 * POLL_EVERY);
  failures = reply.status === 200 ? 0 : failures + 1;
  // The server stops with the game, and the result stays on the page.
  element("gone").hidden = over || reply.status !== 404;
  element("offline").hidden = over || reply.status === 404 || failures < FAILURES_TO_REPORT;
  if (reply.status === 200) show(reply.data);
  else if (clocks) clocks.running = null;
}

function show(state) {
  clocks = state.clocks;
  clocksReadAt = performance.now();
  if (state.parts) {
    ({ version, over } = state);
    document.body.dataset.revision = state.revision;
    const changed = Object.keys(state.parts).filter((name) => drawn[name] !== state.parts[name]);
    for (const name of changed) replacePart(element(name), (drawn[name] = state.parts[name]));
    const announcement = element("announcement");
    if (announcement.textContent !== state.announcement) announcement.textContent = state.announcement;
    onChange(state, changed);
  }
  showClocks();
}

// The server has escaped all text. A screen reader keeps its place when the focused button goes.
function replacePart(part, html) {
  const hadFocus = part.contains(document.activeElement);
  part.innerHTML = html.trim();
  if (hadFocus) part.focus({ preventScroll: true });
}

function showClocks() {
  if (!clocks) return;
  const elapsed = (performance.now() - clocksReadAt) / 1000;
  document.querySelectorAll(".clock").forEach((clock, player) => {
    const runs = player === clocks.running;
    const seconds = clocks.seconds[player] + (runs ? (clocks.down ? -elapsed : elapsed) : 0);
    // A countdown shows 0:00 only once the time is really up.
    const text = duration(Math.max(0, clocks.down ? Math.ceil(seconds) : Math.floor(seconds)));
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("hurried", runs && clocks.hurried);
  });
}

function duration(seconds) {
  const two = (number) => String(number).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${start}:${two(seconds % 60)}`;
}
