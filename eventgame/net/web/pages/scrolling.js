// A phone draws no scroll bar, and a pane may end just where a paragraph does. So a pane that goes on has a sign.

// Besides a pane's padding, this much may be out of sight with no sign of it: about the space under a line of text.
const SLACK_PIXELS = 4;

/** Give a scrolling element the class `more-right` or `more-below` whenever it has more that way. Returns it. */
export function markingMore(element) {
  const mark = () => {
    const { scrollWidth, scrollLeft, clientWidth, scrollHeight, scrollTop, clientHeight } = element;
    const { paddingRight, paddingBottom } = getComputedStyle(element);
    const hasMore = (pixels, padding) => pixels > parseFloat(padding) + SLACK_PIXELS;
    element.classList.toggle("more-right", hasMore(scrollWidth - scrollLeft - clientWidth, paddingRight));
    element.classList.toggle("more-below", hasMore(scrollHeight - scrollTop - clientHeight, paddingBottom));
  };
  watchLayout(element, mark);
  return element;
}

/** Call `update` before the next frame whenever an element scrolls, changes its size or has new content. */
export function watchLayout(element, update) {
  let frame = null;
  const updateSoon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(update);
  };
  element.addEventListener("scroll", updateSoon);
  for (const type of ["load", "toggle"]) element.addEventListener(type, updateSoon, { capture: true });
  new ResizeObserver(updateSoon).observe(element);
  new MutationObserver(updateSoon).observe(element, { childList: true, subtree: true });
}
