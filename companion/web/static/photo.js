import { element, showError } from "./common.js";
import { follow } from "./live.js";
import { sendChosenPhoto } from "./upload.js";

const [shoot, input] = [element("shoot"), element("photo")];
const label = shoot.textContent;

follow(() => {});
shoot.addEventListener("click", () => input.click());

input.addEventListener("change", async () => {
  if (!input.files.length) return;
  element("sent").hidden = true;
  const reply = await sendChosenPhoto(Number(document.querySelector("main").dataset.detail));
  shoot.textContent = label;
  element("sent").hidden = reply.status !== 200;
  showError(reply.status === 200 ? "" : reply.data.error || document.body.dataset.notSent);
});
