// Stands in for a real game: a state of the given size, and a move that changes a little of it.
module.exports = (stateBytes) => ({
  name: "stand-in",
  disableUndo: true,
  setup: () => {
    const G = { played: 0, cards: [] };
    while (JSON.stringify(G).length < stateBytes) {
      const number = G.cards.length;
      G.cards.push({ id: `card-${number}`, name: `Card number ${number}`, points: 3, owner: null });
    }
    return G;
  },
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    take: ({ G, playerID }, number) => {
      G.cards[number % G.cards.length].owner = playerID;
      G.played += 1;
    },
  },
});
