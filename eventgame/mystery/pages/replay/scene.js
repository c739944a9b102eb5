// A mystery's view in the page of a replay.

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
  for (const light of ["kept", "lost"]) {
    const isNamed = (conclusion) => conclusion.squares.includes(square.id) && conclusion[light].includes(square.id);
    cell.classList.toggle(light, Boolean(view.hint?.conclusions.some(isNamed)));
  }
  cell.classList.toggle("new", Boolean(before) && JSON.stringify(marksOn(square, before)) !== JSON.stringify(marks));
  cell.dataset.square = square.id;
  cell.title = spelt([square.id, rooms[room].name, object?.name, marks.person?.name].filter(Boolean).join(", "));
  return cell;
}

const hue = (room) => (room * 137 + 40) % 360; // the golden angle keeps neighbours apart

function drawScene(view, before) {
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
    const notes = [victim && view.words.victim, view.marks.placed[id], view.marks.verdicts[id], accused].filter(Boolean);
    const said = [...view.testimony, ...view.facts].filter((each) => each.person === id).map((each) => each.text);
    const heading = element("b", "", `${letter}: ${name} `);
    return element("li", "", heading, notes.length > 0 && element("em", "", `(${notes.join(", ")}) `), said.join(" "));
  });
  const clues = view.board_clues.map((clue) => element("li", "", element("b", "", "Fact: "), clue.text));
  return [board, element("ul", "chips", legend), element("ul", "people", people, clues)];
}
