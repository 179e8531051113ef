// Makes the evidence graph, which the server has drawn, respond: choose, drag, pan and zoom.

const DRAG_FROM_PIXELS = 4;
const LEAST_LEGIBLE_SCALE = 0.72;

function enliven(graph) {
  const canvas = graph.querySelector(".canvas");
  const svg = canvas.querySelector("svg");
  const part = (name) => graph.querySelector(`[data-part=${name}]`);
  const invitation = part("detail").textContent;
  const nodes = new Map([...svg.querySelectorAll(".node")].map((node) => [node.dataset.id, node]));
  const edges = [...svg.querySelectorAll(".edge")].map((element) => ({
    element,
    left: nodes.get(element.dataset.left),
    right: nodes.get(element.dataset.right),
  }));
  const whole = svg.viewBox.baseVal;
  const size = svg.querySelector(".node rect").getBBox();
  const places = new Map();
  for (const node of nodes.values()) {
    const { e: x, f: y } = node.transform.baseVal.consolidate().matrix;
    places.set(node, { x, y, home: { x, y } });
  }
  let scale = 1;
  let chosen = null;

  function move(node, x, y) {
    const place = places.get(node);
    place.x = Math.min(Math.max(x, 0), whole.width - size.width);
    place.y = Math.min(Math.max(y, 0), whole.height - size.height);
    node.setAttribute("transform", `translate(${place.x} ${place.y})`);
    for (const { element, left, right } of edges.filter((edge) => edge.left === node || edge.right === node)) {
      const [x1, y1] = [places.get(left).x + size.width, places.get(left).y + size.height / 2];
      const [x2, y2] = [places.get(right).x, places.get(right).y + size.height / 2];
      const middle = (x1 + x2) / 2;
      element.querySelector("path").setAttribute("d", `M${x1} ${y1} C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`);
      element.querySelector("text").setAttribute("x", x1 + 6);
      element.querySelector("text").setAttribute("y", y1 - 8);
    }
  }

  function reach(start, from, to) {
    const reached = new Set([start]);
    for (const node of reached) {
      for (const edge of edges.filter((each) => each[from] === node)) reached.add(edge[to]);
    }
    return reached;
  }

  function choose(node) {
    chosen = node;
    const path = new Set(node ? [...reach(node, "left", "right"), ...reach(node, "right", "left")] : nodes.values());
    for (const each of nodes.values()) {
      each.classList.toggle("faded", !path.has(each));
      each.setAttribute("aria-pressed", each === node);
    }
    for (const edge of edges) edge.element.classList.toggle("faded", !(path.has(edge.left) && path.has(edge.right)));
    part("text").textContent = node?.querySelector("p:last-child").textContent ?? "";
    part("detail").textContent = node ? node.dataset.detail : invitation;
    part("link").hidden = !node?.dataset.href;
    if (node?.dataset.href) part("link").href = node.dataset.href;
  }

  function zoom(to) {
    scale = Math.min(Math.max(to, 0.25), 2.5);
    svg.setAttribute("width", whole.width * scale);
  }

  function reset() {
    for (const [node, { home }] of places) move(node, home.x, home.y);
    zoom(Math.min(Math.max(canvas.clientWidth / whole.width, LEAST_LEGIBLE_SCALE), 1));
    choose(null);
    const claim = places.get(svg.querySelector(".node.claim") ?? svg.querySelector(".node.memory"));
    canvas.scrollLeft = (claim.x + size.width / 2) * scale - canvas.clientWidth / 2;
  }

  // A finger scrolls the canvas by itself, so only a mouse or a pen drags.
  let dragged = false;
  canvas.addEventListener("pointerdown", (down) => {
    dragged = false;
    if (down.pointerType === "touch" || down.button !== 0) return;
    const node = down.target.closest(".node");
    const start = node ? { ...places.get(node) } : { x: canvas.scrollLeft, y: canvas.scrollTop };
    const released = new AbortController();
    const follow = (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      dragged ||= Math.hypot(dx, dy) > DRAG_FROM_PIXELS;
      if (dragged && node) move(node, start.x + dx / scale, start.y + dy / scale);
      else if (dragged) canvas.scrollTo(start.x - dx, start.y - dy);
    };
    window.addEventListener("pointermove", follow, { signal: released.signal });
    for (const end of ["pointerup", "pointercancel"]) {
      window.addEventListener(end, () => released.abort(), { signal: released.signal });
    }
  });
  canvas.addEventListener("click", (event) => {
    const node = event.target.closest(".node");
    if (!dragged) choose(node === chosen ? null : node);
  });
  canvas.addEventListener("keydown", (event) => {
    const node = event.target.closest(".node");
    if (!node || !["Enter", " ", "Escape"].includes(event.key)) return;
    event.preventDefault();
    choose(event.key === "Escape" || node === chosen ? null : node);
  });
  for (const button of graph.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => zoom(scale * button.dataset.zoom));
  }
  graph.querySelector("[data-reset]").addEventListener("click", reset);
  graph.querySelector(".inspector").hidden = false;
  reset();
}

document.querySelectorAll(".graph").forEach(enliven);
