// What `eventgame export` wrote into the page: the game's `listing` and language, and the `engine`'s files.

export const game = JSON.parse(document.getElementById("game").textContent);
