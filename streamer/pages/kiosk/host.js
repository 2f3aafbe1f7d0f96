// Tells the kiosk's host application of tags, requests for an interpreter and resets.

export function tellHost({ stage, visit }) {
  const tell = (detail) => {
    document.dispatchEvent(new CustomEvent(`handcast:${detail.type}`, { detail, bubbles: true }));
    if (parent === window) return;
    // The browser delivers a message only if the frame's parent has the origin named.
    const known = location.ancestorOrigins?.[0];
    for (const origin of visit.described.origins) {
      if (!known || known === "null" || known === origin) parent.postMessage({ source: "handcast", ...detail }, origin);
    }
  };
  for (const type of ["match", "interpreter"]) stage.addEventListener(type, ({ detail }) => tell(detail));
  visit.addEventListener("ended", () => tell({ type: "reset" }));
}
