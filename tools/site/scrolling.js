// Keeps a running game in the viewport. While it is paused, the page scrolls normally.

import { rootClasses, stage } from './dom.js';
import { isSuspended } from './frame-loop.js';

/** The game pauses when less than this fraction of the stage is visible. */
const MIN_VISIBLE_RATIO = 0.5;

const isGameRunning = () => rootClasses.contains('playing') && !isSuspended();

export function initScrolling() {
  stage.addEventListener('wheel', (event) => {
    // With Ctrl, the wheel zooms the page.
    if (isGameRunning() && !event.ctrlKey) event.preventDefault();
  }, { passive: false });
  // The scrollbar can still move the stage out of view. Blurring it pauses the game.
  const observer = new IntersectionObserver((entries) => {
    if (isGameRunning() && entries.every((entry) => entry.intersectionRatio < MIN_VISIBLE_RATIO)) stage.blur();
  }, { threshold: MIN_VISIBLE_RATIO });
  observer.observe(stage);
}
