// boardgame.io at its quickest: in memory, with a move that only counts.
const { Server } = require("boardgame.io/server");

const count = {
  name: "count",
  setup: () => ({ turns: 0 }),
  moves: {
    add: ({ G }) => {
      G.turns += 1;
    },
  },
  // Otherwise every update would carry all the states before it.
  disableUndo: true,
};

const listener = Server({ games: [count], origins: false }).app.listen(0, "127.0.0.1", () => {
  console.log(`boardgame.io is at http://127.0.0.1:${listener.address().port}`);
});
