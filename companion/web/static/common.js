// What every page does: sends commands, reports errors and switches language.

export const element = (id) => document.getElementById(id);
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

const ERROR_SHOWN = 8000; // Milliseconds.
const COMMAND_PATIENCE = 15000;
let errorTimer;

export function showError(text) {
  const banner = element("error");
  banner.textContent = text ? text[0].toUpperCase() + text.slice(1) : "";
  banner.hidden = !text;
  clearTimeout(errorTimer);
  if (text) errorTimer = setTimeout(() => showError(""), ERROR_SHOWN);
}

// Gives the status and the JSON. The status is 0 if no whole reply came in time.
export async function request(address, patience, options = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const response = await fetch(address, Object.assign({ signal: abort.signal }, options));
    const isJson = (response.headers.get("Content-Type") || "").includes("json");
    return { status: response.status, data: isJson ? await response.json() : {} };
  } catch (error) {
    return { status: 0, data: {} };
  } finally {
    clearTimeout(timer);
  }
}

// It carries the revision that the page shows, so that it can't act on a move that the player hasn't seen.
export async function sendCommand(command, form) {
  const body = new URLSearchParams(form ? new FormData(form) : "");
  body.set("command", command);
  body.set("revision", document.body.dataset.revision);
  const reply = await request("command", COMMAND_PATIENCE, { method: "POST", body, keepalive: true });
  showError(reply.status === 200 ? "" : reply.data.error || document.body.dataset.notSent);
  return reply.status === 200;
}

// Calls `then` once a tapped command has been answered. Taps are ignored until it has finished.
export function onCommands(then) {
  const main = document.querySelector("main");
  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-command]");
    if (!button) return;
    event.preventDefault();
    if (main.hasAttribute("aria-busy")) return;
    main.setAttribute("aria-busy", "true");
    try {
      await then(await sendCommand(button.dataset.command, button.form));
    } finally {
      main.removeAttribute("aria-busy");
    }
  });
}

element("unloaded").remove();

document.querySelector("[data-language]").addEventListener("click", (event) => {
  document.cookie = `language=${event.target.dataset.language}; path=/; max-age=31536000; samesite=strict`;
  location.reload();
});
