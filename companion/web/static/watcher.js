import { element, showError } from "./common.js";
import { follow } from "./live.js";

const speak = element("speak");
const synthesis = window.speechSynthesis;
let latest = null;

// Some browsers' voices run on their maker's servers, which would be sent the players' names.
function localVoice() {
  const language = document.documentElement.lang;
  return synthesis && synthesis.getVoices().find((voice) => voice.localService && voice.lang.startsWith(language));
}

function say(text) {
  const voice = localVoice();
  if (!voice || !text || speak.getAttribute("aria-pressed") !== "true") return;
  synthesis.cancel();
  synthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

localVoice(); // Chrome starts loading its voices at the first call.

follow((state) => {
  if (state.announcement !== latest) say(state.announcement);
  latest = state.announcement;
});

speak.addEventListener("click", () => {
  if (!localVoice()) return showError(speak.dataset.noVoice);
  speak.setAttribute("aria-pressed", speak.getAttribute("aria-pressed") !== "true");
  synthesis.cancel();
  say(latest);
});
