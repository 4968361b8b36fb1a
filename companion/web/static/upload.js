// Shrinks a photo and sends it, again and again if the network is away.

import { element, pause, request } from "./common.js";

const QUALITY = 0.9;
const SPARE = 1.05; // The reader decodes at half size only if that leaves all the detail it needs.
const PATIENCE = 60000; // Milliseconds.
const RETRY_AFTER = 1500;
const WORTH_RETRYING = [0, 429, 503];

// A canvas applies the photo's rotation, and drops its location and all other metadata.
async function shrunk(file, detail) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
  } catch (error) {
    return file; // The table may read a format that this browser can't, or else says why not.
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const scale = Math.min(1, (detail * SPARE) / Math.max(image.naturalWidth, image.naturalHeight));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(image.naturalWidth * scale);
  canvas.height = Math.round(image.naturalHeight * scale);
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const jpeg = await new Promise((done) => canvas.toBlob(done, "image/jpeg", QUALITY));
  return jpeg ? new File([jpeg], file.name.replace(/\.[^.]*$/, "") + ".jpg") : file;
}

// The table takes the same photo only once, so a retry can't end a second turn.
export async function sendChosenPhoto(detail, fields = {}) {
  const [button, input] = [element("shoot"), element("photo")];
  const [file] = input.files;
  button.disabled = true;
  button.textContent = button.dataset.sending;
  try {
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.append(name, value);
    body.append("photo", await shrunk(file, detail));
    for (;;) {
      const reply = await request("photo", PATIENCE, { method: "POST", body });
      if (!WORTH_RETRYING.includes(reply.status)) return reply;
      button.textContent = reply.data.error || button.dataset.waiting;
      await pause(RETRY_AFTER);
    }
  } finally {
    input.value = "";
    button.disabled = false;
  }
}
