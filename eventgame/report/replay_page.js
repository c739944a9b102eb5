// Draws one record of a match at a time. Text only ever enters the page through `element`, as a text node.
const match = JSON.parse(document.getElementById("match").textContent);
const { values, frames, alarms, divergence } = match;
const refused = new Set(match.refused);
const LAST = frames.length - 1;
const LISTED = 60; // records on each side of the current one, so that a long log costs no more to draw
const UNSEEN = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

const byId = (id) => document.getElementById(id);
const spelt = (text) => String(text).replace(UNSEEN, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
let current = 0;
let addressTimer;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.flat().filter(Boolean).map((child) => (child instanceof Node ? child : spelt(child))));
  return made;
}

function unpack([seconds, ...numbers]) {
  const [who, typed, text, events, parts] = numbers.map((number) => values[number]);
  const view = parts && Object.fromEntries(Object.entries(parts).map(([key, number]) => [key, values[number]]));
  return { seconds, who, typed, text, events, view };
}

function clock(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const days = seconds >= 86400 ? `${Math.floor(seconds / 86400)} d ` : "";
  const hours = seconds >= 3600 ? `${two((seconds % 86400) / 3600)}:` : "";
  return `${days}${hours}${two((seconds % 3600) / 60)}:${two(seconds % 60)}`;
}

// A kind may draw its own views: its `drawScene` is put ahead of this script. Either is given the view, and the one
// before it so that it can point out what is new.
function plainScene(view, before) {
  const rows = Object.entries(view).flatMap(([key, value]) => [
    element("dt", "", key),
    element("dd", before && before[key] !== value ? "new" : "", JSON.stringify(value)),
  ]);
  return [element("dl", "", rows)];
}

// ---- The current record

function outcome(frame, before) {
  const draw = typeof drawScene === "function" ? drawScene : plainScene;
  const events = element("ul", "events", frame.events.map((event) => element("li", "", event)));
  const said = element("div", "said", element("p", "told", frame.text), events);
  said.tabIndex = 0; // a kind's style may make it scroll, and a keyboard scrolls only what has the focus
  return [
    said,
    element("section", "scene", frame.view ? draw(frame.view, before) : "No edition can make sense of these events."),
  ];
}

function drawFrame() {
  const frame = unpack(frames[current]);
  const before = current ? unpack(frames[current - 1]).view : null;
  const heading = element("h2", "", frame.who && element("span", "who", frame.who, " "), element("span", "", frame.typed));
  const diverges = current === divergence?.seq;
  let body = [alarms[current] && element("p", "alarm", alarms[current]), ...outcome(frame, before)];
  if (diverges) {
    const side = (name, title, shown, fault) => {
      const parts = [element("h3", "side", title), fault && element("p", "alarm", fault), ...outcome(shown, before)];
      return element("div", fault ? `${name} at-fault` : name, parts);
    };
    const sides = [
      side("recorded", "Recorded", unpack(divergence.recorded), divergence.faults[0]),
      side("now", "Under these rules", frame, divergence.faults[1]),
    ];
    body = [element("div", "sides", sides)];
  }
  byId("frame").replaceChildren(heading, ...body.filter(Boolean));
  byId("position").textContent = `Record ${current.toLocaleString("en")} of ${LAST.toLocaleString("en")} · ${clock(frame.seconds)}`;
}

function drawRecords() {
  const list = byId("records");
  const hadFocus = list.contains(document.activeElement);
  const items = [];
  for (let seq = Math.max(0, current - LISTED); seq <= Math.min(LAST, current + LISTED); seq++) {
    const [, who, typed] = frames[seq];
    const mood = seq in alarms || seq === divergence?.seq ? "alarm" : refused.has(seq) ? "refused" : values[who] ? "" : "aside";
    const words = element("span", "", values[who] && element("bdi", "who", values[who], " "), values[typed]);
    const button = element("button", mood, element("small", "", String(seq)), words);
    button.tabIndex = seq === current ? 0 : -1;
    if (seq === current) button.setAttribute("aria-current", "step");
    button.onclick = () => show(seq);
    items.push(element("li", "", button));
  }
  list.replaceChildren(...items);
  const chosen = list.querySelector("[aria-current]");
  list.scrollTop = chosen.offsetTop - list.clientHeight / 2;
  if (hadFocus) chosen.focus({ preventScroll: true });
}

function show(seq) {
  current = Math.max(0, Math.min(LAST, seq));
  byId("slider").value = current;
  // Not `disabled`, which would drop the keyboard's focus.
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", current === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", current === LAST);
  drawFrame();
  drawRecords();
  clearTimeout(addressTimer); // browsers limit how often the address may change
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${current}`), 200);
}

// The next record that passes a test, going round from the end to the beginning.
function following(passes) {
  for (let ahead = 1; ahead <= frames.length; ahead++) {
    if (passes((current + ahead) % frames.length)) return (current + ahead) % frames.length;
  }
  return null;
}

// ---- Controls

const moves = {
  first: () => 0,
  previous: () => current - 1,
  next: () => current + 1,
  last: () => LAST,
  refusal: () => following((seq) => refused.has(seq) || seq in alarms) ?? current,
};
const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last", r: "refusal" };
const query = byId("search").querySelector("input");
const addressed = () => (/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null);

for (const [id, move] of Object.entries(moves)) byId(id).onclick = () => show(move());
byId("refusal").hidden = refused.size + Object.keys(alarms).length === 0;
byId("slider").max = LAST;
byId("slider").oninput = (event) => show(Number(event.target.value));
query.oninput = () => query.setCustomValidity("");
byId("search").onsubmit = (event) => {
  event.preventDefault();
  const wanted = query.value.toLowerCase();
  const has = values.map((value) => typeof value === "string" && value.toLowerCase().includes(wanted));
  const found = following((seq) => frames[seq].slice(1, 4).some((number) => has[number]));
  query.setCustomValidity(found === null ? "Nobody typed that, or was told it." : "");
  if (query.reportValidity()) show(found);
};
onkeydown = (event) => {
  if (event.target === query || event.ctrlKey || event.altKey || event.metaKey || !keys[event.key]) return;
  event.preventDefault();
  show(moves[keys[event.key]]());
};
onhashchange = () => show(addressed() ?? current);
show(addressed() ?? divergence?.seq ?? 0);
