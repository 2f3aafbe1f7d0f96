// Following one pointer from its press until it is lifted.

export function followDrag(press, onMove, onEnd) {
  const done = new AbortController();
  const listen = (type, action) => addEventListener(type, (event) => event.pointerId === press.pointerId && action(event), done);
  listen("pointermove", onMove);
  for (const type of ["pointerup", "pointercancel"]) {
    listen(type, () => {
      done.abort();
      onEnd?.();
    });
  }
  press.preventDefault(); // or text would be selected
}
