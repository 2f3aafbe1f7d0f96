// Calls `action` with the time of each frame that a video shows.

const ROUNDING = 0.01; // keeps the clock from running ahead of the picture

export function onEachFrame(video, action) {
  let request;
  let owner;
  const ask = () => {
    owner = video.ownerDocument;
    request = video.requestVideoFrameCallback?.((_, frame) => {
      ask();
      action(frame.mediaTime);
    });
  };
  ask();
  // Hidden tabs and older browsers report no frames.
  video.addEventListener("timeupdate", () => {
    if (video.ownerDocument !== owner) {
      video.cancelVideoFrameCallback?.(request); // it was left behind in the other window
      ask();
    }
    action(video.currentTime - ROUNDING);
  });
}
