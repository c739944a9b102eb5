// Draws one record of a match at a time. Text only ever enters the page through `element`, as a text node.
const match = JSON.parse(document.getElementById("match").textContent);
const { values, frames, alarms, parting } = match;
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

// ---- Scenes. Each is given the view, and the one before it so that it can point out what is new.

function chips(title, things, earlier) {
  const label = (thing) => thing.name + (thing.locked ? " (locked)" : thing.open ? " (open)" : thing.shut ? " (shut)" : "");
  const known = new Set((earlier ?? things).map(label));
  const items = things.map((thing) => element("li", known.has(label(thing)) ? "" : "new", label(thing)));
  return [element("h4", "", title), element("ul", "chips", items.length ? items : element("li", "none", "nothing"))];
}

function storyScene(view, before) {
  const sameRoom = before?.room.id === view.room.id ? before : null;
  return [
    element("h3", "", view.room.name, view.room.dark && element("small", "", " dark")),
    element("p", "room", view.room.text),
    ...chips("Exits", view.exits, sameRoom?.exits),
    ...chips("In reach", view.things, sameRoom?.things),
    ...chips("Carrying", view.inventory, before?.inventory),
  ];
}

function marksOn(square, { people, marks }) {
  const letters = (layer) => people.filter((person) => layer[person.id]?.includes(square.id)).map((one) => one.letter);
  return {
    person: people.find((person) => marks.placed[person.id] === square.id),
    crossed: marks.crossed.includes(square.id),
    pencilled: letters(marks.pencilled).join(""),
    ruledOut: letters(marks.ruled_out).join(""),
  };
}

function boardSquare(square, view, before) {
  const { rooms, objects } = view.board;
  const marks = marksOn(square, view);
  const room = rooms.findIndex((each) => each.id === square.room);
  const object = objects.find((each) => each.id === square.object);
  const cell = element(
    "div",
    ["square", ...square.walls].join(" "),
    object && element("span", "object", object.name),
    marks.person && element("b", marks.person.victim ? "victim" : "", marks.person.letter),
    !marks.person && marks.crossed && element("span", "cross", "×"),
    !marks.person && !marks.crossed && element("span", "notes", marks.pencilled, element("s", "", marks.ruledOut)),
  );
  cell.style.setProperty("--hue", hue(room));
  cell.classList.toggle("blocked", square.blocked);
  cell.classList.toggle("hinted", Boolean(view.hint?.squares.includes(square.id)));
  cell.classList.toggle("new", Boolean(before) && JSON.stringify(marksOn(square, before)) !== JSON.stringify(marks));
  cell.dataset.square = square.id;
  cell.title = spelt([square.id, rooms[room].name, object?.name, marks.person?.name].filter(Boolean).join(", "));
  return cell;
}

const hue = (room) => (room * 137 + 40) % 360; // the golden angle keeps neighbours apart

function mysteryScene(view, before) {
  const { size, squares, rooms } = view.board;
  const board = element("div", "board", element("span"));
  board.style.setProperty("--size", size);
  for (let column = 1; column <= size; column++) board.append(element("span", "axis", column));
  for (const square of squares) {
    if (square.column === 1) board.append(element("span", "axis", square.row));
    board.append(boardSquare(square, view, before));
  }
  board.setAttribute("role", "img");
  board.setAttribute("aria-label", "The floor plan. Who is placed where is listed after it.");
  const legend = rooms.map((room, number) => {
    const item = element("li", "tinted", room.name);
    item.style.setProperty("--hue", hue(number));
    return item;
  });
  const people = view.people.map(({ id, letter, name, victim }) => {
    const accused = view.wrong_accusations.includes(id) && "wrongly accused";
    const notes = [victim && "victim", view.marks.placed[id], view.marks.verdicts[id], accused].filter(Boolean);
    const said = [...view.testimony, ...view.facts].filter((each) => each.person === id).map((each) => each.text);
    const heading = element("b", "", `${letter}: ${name} `);
    return element("li", "", heading, notes.length > 0 && element("em", "", `(${notes.join(", ")}) `), said.join(" "));
  });
  return [board, element("ul", "chips", legend), element("ul", "people", people)];
}

function plainScene(view, before) {
  const rows = Object.entries(view).flatMap(([key, value]) => [
    element("dt", "", key),
    element("dd", before && before[key] !== value ? "new" : "", JSON.stringify(value)),
  ]);
  return [element("dl", "", rows)];
}

// ---- The current record

function outcome(frame, before) {
  const draw = match.kind === "story" ? storyScene : match.kind === "mystery" ? mysteryScene : plainScene;
  const events = element("ul", "events", frame.events.map((event) => element("li", "", event)));
  return [
    element("div", match.kind === "mystery" ? "said steady" : "said", element("p", "told", frame.text), events),
    element("section", "scene", frame.view ? draw(frame.view, before) : "No edition can make sense of these events."),
  ];
}

function drawFrame() {
  const frame = unpack(frames[current]);
  const before = current ? unpack(frames[current - 1]).view : null;
  const heading = element("h2", "", frame.who && element("span", "who", frame.who, " "), element("span", "", frame.typed));
  const isParting = current === parting?.seq;
  let body = [alarms[current] && element("p", "alarm", alarms[current]), ...outcome(frame, before)];
  if (isParting) {
    const side = (name, title, shown) => element("div", name, element("h3", "side", title), outcome(shown, before));
    const sides = [side("recorded", "Recorded", unpack(parting.recorded)), side("now", "Under these rules", frame)];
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
    const mood = seq in alarms || seq === parting?.seq ? "alarm" : refused.has(seq) ? "refused" : values[who] ? "" : "aside";
    const button = element("button", mood, element("small", "", String(seq)), element("span", "", values[typed]));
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
show(addressed() ?? parting?.seq ?? 0);
