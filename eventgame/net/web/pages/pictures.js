// A browser never asks again for a picture that has failed to load, so the pages do.

const FIRST_WAIT_MS = 500;
// A picture may be gone for good, as with a save of an older edition, so the asking slows to this.
const LONGEST_WAIT_MS = 15_000;

/** Call `then` once an address gives a picture, unless `isWanted()` stops being true first. */
export function onceLoadable(address, isWanted, then, wait = FIRST_WAIT_MS) {
  setTimeout(() => {
    if (!isWanted()) return;
    const probe = new Image();
    probe.onload = () => isWanted() && then();
    probe.onerror = () => onceLoadable(address, isWanted, then, Math.min(wait * 2, LONGEST_WAIT_MS));
    probe.src = address;
  }, wait);
}

/** Load again each `img` in an element that fails, for as long as it is on the page. */
export function retryPicturesIn(element) {
  const retry = ({ target: image }) => {
    if (!(image instanceof HTMLImageElement)) return;
    const address = image.getAttribute("src");
    const isWanted = () => image.isConnected && image.getAttribute("src") === address;
    onceLoadable(address, isWanted, () => image.setAttribute("src", address));
  };
  element.addEventListener("error", retry, { capture: true });
}
