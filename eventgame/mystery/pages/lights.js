// What is lit on the plan and in the testimony: a chosen sentence, a hint, the guide's next move, or the solution.

const DARK = {
  claims: [], // each `{squares, negated}`
  people: [],
  rooms: [],
  objects: [],
  hinted: [], // the squares that a hint's words name
  kept: [],
  lost: [],
  cued: [], // the squares that the guide asks for
  cited: [],
  citedClues: [],
};

/** Two people's squares would be lit over each other, so a hint shows one conclusion: that for the person in hand. */
export function shownConclusion(hint, chosen) {
  return hint?.conclusions.find(({ people }) => people.includes(chosen)) ?? hint?.conclusions[0];
}

/** `reading` is the person whose sentences are lit, the number of a clue about the whole board, or null. */
export function lights(view, { reading, chosen, hint, cued = [] }) {
  const { testimony, facts, ending, board } = view;
  if (ending && reading === null) {
    const { squares } = board.rooms.find((room) => room.id === ending.room);
    return { ...DARK, claims: [{ squares }], people: [ending.murderer], rooms: [ending.room] };
  }
  const clues = view.board_clues.filter((_, number) => number === reading);
  const sentences = [
    ...[...testimony, ...facts].filter(({ person }) => person === reading),
    ...clues.map((clue) => ({ ...clue, claims: [clue], people: [] })),
  ];
  const all = (field) => sentences.flatMap((sentence) => sentence[field]);
  const read = { ...DARK, claims: all("claims"), people: all("people"), rooms: all("rooms"), objects: all("objects") };
  if (!hint) return { ...read, cued };

  const { squares, kept = [], lost = [] } = shownConclusion(hint, chosen) ?? hint;
  return {
    ...read,
    people: [...read.people, ...hint.people],
    hinted: squares,
    kept,
    lost,
    cited: [...hint.sentences, ...hint.facts, ...hint.people],
    citedClues: hint.board_clues,
  };
}
