// A story's view in the page of a replay.

function chips(title, things, earlier) {
  const label = (thing) => thing.name + (thing.locked ? " (locked)" : thing.open ? " (open)" : thing.shut ? " (shut)" : "");
  const known = new Set((earlier ?? things).map(label));
  const items = things.map((thing) => element("li", known.has(label(thing)) ? "" : "new", label(thing)));
  return [element("h4", "", title), element("ul", "chips", items.length ? items : element("li", "none", "nothing"))];
}

function drawScene(view, before) {
  const sameRoom = before?.room.id === view.room.id ? before : null;
  return [
    element("h3", "", view.room.name, view.room.dark && element("small", "", " dark")),
    element("p", "room", view.room.text),
    ...chips("Exits", view.exits, sameRoom?.exits),
    ...chips("In reach", view.things, sameRoom?.things),
    ...chips("Carrying", view.inventory, before?.inventory),
  ];
}
