// The page's side of the service worker: working offline, and taking an update.

import { button, fill, find, warn } from "./dom.js";

/** Where a browser has no service workers, or denies them to a frame, the site works online. */
export async function keepOffline() {
  let registration;
  try {
    registration = await navigator.serviceWorker.register("service-worker.js");
  } catch {
    return;
  }
  offerUpdates(registration);
  const { active } = await navigator.serviceWorker.ready;
  const keep = find(document, "#keep-offline", HTMLButtonElement);
  keep.hidden = false;
  keep.onclick = async () => {
    keep.disabled = true;
    const { port1, port2 } = new MessageChannel();
    active?.postMessage("keep all", [port2]);
    const isKept = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    keep.disabled = isKept;
    if (isKept) keep.textContent = "Everything works offline";
    else warn("Some parts could not be fetched. Try again when you are online.");
  };
}

/** @param {ServiceWorkerRegistration} registration */
function offerUpdates(registration) {
  let isControlled = Boolean(navigator.serviceWorker.controller);
  function offer() {
    const { waiting, active } = registration;
    if (!waiting || !active) return;
    const update = button("Update", () => waiting.postMessage("take over"));
    fill(find(document, "#update"), "A new version has arrived. Your work is kept. ", update);
  }
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  // The old version's files are gone, so each of its pages must go too.
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (isControlled) location.reload();
    isControlled = true;
  });
}
