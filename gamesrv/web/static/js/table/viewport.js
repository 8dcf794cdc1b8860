// Which part of the map is in view: panning and zooming.

export function viewportOf(canvas, table) {
  let box;
  const setBox = (next) => canvas.setAttribute("viewBox", (box = next).join(" "));
  const fit = () => setBox([0, 0, table.view.map.width ?? 1, table.view.map.height ?? 1]);
  const centre = (x, y) => setBox([x - box[2] / 2, y - box[3] / 2, box[2], box[3]]);
  const pointOf = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM().inverse());
  function zoom(times, { x, y } = { x: box[0] + box[2] / 2, y: box[1] + box[3] / 2 }) {
    const width = Math.min(Math.max(box[2] / times, 100), 50_000);
    const share = width / box[2];
    setBox([x - (x - box[0]) * share, y - (y - box[1]) * share, width, box[3] * share]);
  }
  const onWheel = (event) => {
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, pointOf(event));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
  const pan = (dx, dy) => setBox([box[0] - dx, box[1] - dy, box[2], box[3]]);
  return { fit, centre, zoom, pan, pointOf };
}
