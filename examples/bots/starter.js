#!/usr/bin/env node
// A bot that plays any game, at random. Copy it, and put your own ideas in `choose`.
//
// Try it with: tabletui sim caboose --seats ./starter.js,easy --games 100

// Return one of the moves. `start` has the game's name, your seat and the components.
function choose(start, view, moves) {
  return moves[Math.floor(Math.random() * moves.length)];
}

async function main() {
  const { createInterface } = await import("node:readline");
  let start;
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.type === "start") {
      start = message;
    } else if (message.type === "move") {
      const move = choose(start, message.view, message.moves);
      // Standard output is for answers alone.
      console.log(JSON.stringify({ move }));
    } else if (message.type === "end") {
      console.error("I scored", message.scores[start.seat]);
    }
  }
}

main();
