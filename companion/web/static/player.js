import { element, onCommands, pause, sendCommand, showError } from "./common.js";
import { follow, refresh } from "./live.js";
import { sendChosenPhoto } from "./upload.js";

const DOUBLE_TAP = 350; // Milliseconds in which a second tap would answer the next question unread.

const [shoot, input] = [element("shoot"), element("photo")];
let button = {};
let pressed = null; // What the button meant as the camera opened.

function showButton() {
  document.querySelector("footer").hidden = Boolean(button.hidden);
  if (!shoot.disabled) shoot.textContent = button.text;
}

const known = follow((state, changed) => {
  button = state.button;
  showButton();
  const news = ["prompt", "question", "last"].filter((name) => changed.includes(name)).map(element);
  if (news.length) element("scores").scrollIntoView(false);
  const asking = news.find((part) => part.querySelector(".asking.card"));
  if (asking && !state.over) asking.scrollIntoView({ block: "nearest" });
});

onCommands(() => Promise.all([refresh(), pause(DOUBLE_TAP)]));

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-camera]");
  if (!opener || shoot.disabled) return;
  const again = opener.dataset.camera === "first";
  pressed = again ? button.first : button.next;
  // It goes before the camera opens, since the page may then be suspended.
  if (pressed && !again) sendCommand(`press ${pressed.turn}`);
  input.click();
});

input.addEventListener("cancel", () => {
  pressed = null;
  sendCommand("release");
});

input.addEventListener("change", async () => {
  if (!input.files.length) return;
  await known;
  const { detail, ...fields } = pressed || button.next;
  pressed = null;
  const reply = await sendChosenPhoto(detail, fields);
  // Why a photo can't be used comes with the state, to every phone.
  showError([200, 422].includes(reply.status) ? "" : reply.data.error || document.body.dataset.notSent);
  // Until the state is in, the button would send the next photo for the turn that has just ended.
  shoot.disabled = true;
  await refresh();
  shoot.disabled = false;
  showButton();
});
